#include "solver/kinds/coalescing.h"
#include "base/error.h"
#include "generator/draw.h"
#include "generator/index.h"

typedef struct {
    enum { FORM_TABLE, FORM_CODE, FORM_ANY } form;
    Numbers bytes, segment;
} CoalescingOptions;

static const Field option_fields[] = {
    {"form", FIELD_WORD, offsetof(CoalescingOptions, form), .words = WORDS("table", "code", "any"),
     .fallback = "any"},
    {"bytes", FIELD_NUMBERS, offsetof(CoalescingOptions, bytes), 1, 16, .fallback = "2, 4, 4, 8"},
    {"segment", FIELD_NUMBERS, offsetof(CoalescingOptions, segment), SECTOR_BYTES, LINE_BYTES,
     .fallback = "32"},
    {0},
};

static bool prepare(void *settings, const DrawSetup *setup G_GNUC_UNUSED, GError **error)
{
    const CoalescingOptions *options = settings;
    for (int i = 0; i < options->segment.count; i++)
        if (options->segment.at[i] != SECTOR_BYTES && options->segment.at[i] != LINE_BYTES)
            return FAIL(error, "coalescing.bad-segment", ARG("segment", options->segment.at[i]));
    return index_check_sizes(&options->bytes, error);
}

/* Tasks are sorted by their number of transactions: sort N lies between entries N and N + 1. */
static const int most_transactions[] = {1, 4, 7, 11, 15, 21, WARP_SIZE};

/* Runs of neighbouring elements with gaps between, now and then out of order or repeated. */
static void draw_table(Random *random, Coalescing *task)
{
    gint64 bytes = task->access.bytes, across = task->segment / bytes;
    gint64 *offsets = task->access.offsets.at;
    gint64 longest = random_scale(random, 1, 16);
    gint64 element = random_between(random, 0, 4 * across);
    for (int lane = 0; lane < WARP_SIZE;) {
        for (gint64 run = random_between(random, 1, longest); run > 0 && lane < WARP_SIZE; run--)
            offsets[lane++] = element++ * bytes;
        element += random_between(random, 1, 3 * across);
    }
    for (gint64 repeats = RANDOM_AMONG(random, 0, 0, 2, 5); repeats > 0; repeats--) {
        gint64 lane = random_between(random, 1, WARP_SIZE - 1);
        offsets[lane] = offsets[lane - 1];
    }
    if (random_chance(random, 1, 4))
        random_shuffle(random, offsets, WARP_SIZE);
    task->access.offsets.count = WARP_SIZE;
}

static bool draw(Draw *draw, const void *settings, void *params)
{
    const CoalescingOptions *options = settings;
    Coalescing *task = params;
    task->access.bytes = index_pick(draw->random, &options->bytes);
    task->segment = index_pick(draw->random, &options->segment);
    bool as_table =
        options->form == FORM_ANY ? random_chance(draw->random, 1, 2) : options->form == FORM_TABLE;
    if (as_table)
        draw_table(draw->random, task);
    else
        task->access.index =
            index_draw(draw->random,
                       random_scale(draw->random, 1, 3 * task->segment / task->access.bytes / 2));
    return true;
}

static bool suits(const Draw *draw, const void *options G_GNUC_UNUSED, const void *params)
{
    int count = coalescing_transactions(params);
    return count > most_transactions[draw->sort] && count <= most_transactions[draw->sort + 1];
}

static const char *asks(const void *params G_GNUC_UNUSED)
{
    return "transactions, efficiency";
}

static void state(const void *params, const Wording *wording, Doc *doc)
{
    const Coalescing *task = params;
    const Access *access = &task->access;
    g_autoptr(Doc) table =
        access->index ? NULL
                      : access_table(wording, "access.offset", access->offsets.at, NULL, NULL);
    FIELDS_ADD(kind_coalescing.fields, task, wording, doc, "coalescing.statement",
               ARG("table", table), ARG("type", access_type_name(access->bytes)));
}

const Drawer drawer_coalescing = {
    .kind = &kind_coalescing,
    .options = option_fields,
    .options_size = sizeof(CoalescingOptions),
    .sort_count = G_N_ELEMENTS(most_transactions) - 1,
    .draw = draw,
    .asks = asks,
    .state = state,
    .prepare = prepare,
    .suits = suits,
};
