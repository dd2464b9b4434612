#include "solver/access.h"

#include "base/error.h"
#include "solver/expression.h"

bool access_evaluate(const char *expression, gint64 values[WARP_SIZE], GError **error)
{
    ProbeProgram program;
    if (!expression_compile(expression, &program, error))
        return false;
    ThreadPlace places[WARP_SIZE];
    for (int lane = 0; lane < WARP_SIZE; lane++)
        places[lane] = (ThreadPlace){.thread = {lane}, .block_size = {WARP_SIZE, 1}};
    expression_evaluate(&program, places, WARP_SIZE, values);
    for (int lane = 0; lane < WARP_SIZE; lane++)
        if (values[lane] < 0) /* or undefined */
            return FAIL(error, "access.bad-index", ARG("text", expression), ARG("thread", lane));
    return true;
}

bool access_set_elements(Access *access, const gint64 elements[WARP_SIZE], GError **error)
{
    Numbers *offsets = &access->offsets;
    for (int lane = 0; lane < WARP_SIZE; lane++) {
        if (elements[lane] > ACCESS_MAX_OFFSET / access->bytes)
            return FAIL(error, "access.too-far", ARG("thread", lane));
        gint64 offset = elements[lane] * access->bytes;
        if (offsets->count > 0 && (offsets->count != WARP_SIZE || offsets->at[lane] != offset))
            return FAIL(error, "access.two-ways");
        offsets->at[lane] = offset;
    }
    offsets->count = WARP_SIZE;
    return true;
}

bool access_complete(Access *access, GError **error)
{
    if (access->bytes & (access->bytes - 1))
        return FAIL(error, "access.bad-bytes", ARG("bytes", access->bytes));
    gint64 elements[WARP_SIZE];
    if (access->index && !(access_evaluate(access->index, elements, error) &&
                           access_set_elements(access, elements, error)))
        return false;

    const Numbers *offsets = &access->offsets;
    if (offsets->count == 0)
        return FAIL(error, "field.missing", ARG("name", "offsets"));
    if (offsets->count != WARP_SIZE)
        return FAIL(error, "access.count", ARG("name", "offsets"), ARG("count", offsets->count));
    for (int lane = 0; lane < WARP_SIZE; lane++)
        if (offsets->at[lane] % access->bytes != 0)
            return FAIL(error, "access.misaligned", ARG("thread", lane),
                        ARG("offset", offsets->at[lane]), ARG("bytes", access->bytes));
    return true;
}

bool access_is_repeat(const gint64 *values, int index)
{
    for (int i = 0; i < index; i++)
        if (values[i] == values[index])
            return true;
    return false;
}

void access_probe(const Access *access, ProbeType type, GArray *probes)
{
    ProbeLoad *load = &probe_add(probes, type)->load;
    load->bytes = access->bytes;
    for (int lane = 0; lane < WARP_SIZE; lane++)
        load->offsets[lane] = access->offsets.at[lane];
}

const char *access_type_name(gint64 bytes)
{
    static const char *const names[] = {"char", "short", "float", "double", "float4"};
    return names[g_bit_nth_lsf(bytes, -1)];
}

static void add_row(Doc *table, const char *title, const gint64 *values)
{
    Doc *row = doc_add(table, DOC_ROW, DOC_PLAIN);
    doc_add_text(row, DOC_CELL, title);
    for (int lane = 0; lane < WARP_SIZE; lane++)
        doc_add_number(row, values ? values[lane] : lane);
}

/* All tables start with the same row, so each thread makes it once for them to share. */
static const Doc *lane_row(const char *title)
{
    static GPrivate of_this_thread = G_PRIVATE_INIT((GDestroyNotify)doc_free);
    Doc *table = g_private_get(&of_this_thread);
    g_autofree char *kept_title = table ? doc_plain_text(table->first->first) : NULL;
    if (!table || !g_str_equal(kept_title, title)) {
        table = doc_new();
        add_row(table, title, NULL);
        g_private_replace(&of_this_thread, table);
    }
    return table->first;
}

Doc *access_table(const Wording *wording, const char *title, const gint64 *values,
                  const char *second_title, const gint64 *second)
{
    Doc *group = doc_new();
    Doc *table = doc_add(group, DOC_TABLE, DOC_FOLDED);
    doc_add_copy(table, lane_row(wording_phrase(wording, "access.thread")));
    add_row(table, wording_phrase(wording, title), values);
    if (second)
        add_row(table, wording_phrase(wording, second_title), second);
    return group;
}
