/* The header is the first row that has a title for the variants' column. Each row below it starts
 * from the section's own settings, takes its cells as the flags that their titles name, and is
 * solved at once, so that an error can name the row. */
#include "generator/pinned/pinned.h"

#include "base/array.h"
#include "base/error.h"
#include "base/regex.h"
#include "exam/answers/reading.h"
#include "formats/files/input.h"
#include "generator/pinned/column_titles.h"

typedef struct {
    const Kind *kind;
    const PinnedSetup *setup;
    GPtrArray *doubts; /* of Message, about the row being read */
    GPtrArray *problems;
    const char *path;
    const Sheet *sheet;
    const Row *header;
    ColumnTitle *titles; /* of the header's cells */
    int variant_column;
} PinnedReader;

static void own_answer_clear(void *data)
{
    OwnAnswer *answer = data;
    g_free(answer->title);
    g_free(answer->text);
    g_free(answer->file);
    g_free(answer->sheet);
}

GArray *own_answer_list_new(void)
{
    return ARRAY_NEW(OwnAnswer, own_answer_clear);
}

static bool is_dash(const char *text)
{
    return g_strv_contains(WORDS("-", "–", "—"), text);
}

/* A column that nothing is written in may have any title. */
static bool check_titles(const PinnedReader *reader, GError **error)
{
    const Row *header = reader->header, *end = reader->sheet->rows + reader->sheet->count;
    for (int column = 0; column < header->count; column++) {
        if (reader->titles[column].role != TITLE_UNKNOWN)
            continue;
        for (const Row *row = header + 1; row < end; row++) {
            const char *text = row_cell(row, column)->text;
            if (*text && !is_dash(text))
                return title_fail_unknown(header->cells[column].text, reader->kind, error);
        }
    }
    return true;
}

/* Leaves the reader without a header if the row is not it. */
static bool try_header(PinnedReader *reader, const Row *row, GError **error)
{
    for (int column = 0; column < row->count; column++) {
        if (title_is_variant(row->cells[column].text)) {
            reader->header = row;
            reader->variant_column = column;
            reader->titles = column_titles_read(row, reader->kind, error);
            return reader->titles && check_titles(reader, error);
        }
    }
    return true;
}

/* "65 536" is one number, with any kind of space, wherever a space does not part the numbers of a
 * list. */
static char *join_thousands(const char *text, const Field *field, bool is_alone)
{
    bool is_one =
        field->type == FIELD_INTEGER || field->type == FIELD_REAL ||
        (field->type == FIELD_NUMBERS && (!is_alone || strchr(text, ';'))) ||
        (field->type == FIELD_DIMENSIONS && g_regex_match(REGEX("[xXхХ×*]"), text, 0, NULL));
    const GRegex *grouped = REGEX("(?:(?<![0-9])[0-9]{1,3}|\\G(?!^))\\K\\p{Z}([0-9]{3})(?![0-9])");
    return is_one ? g_regex_replace(grouped, text, -1, 0, "\\1", 0, NULL) : g_strdup(text);
}

/* A list of numbers may run on through the untitled columns after its own. */
static char *cell_text(const PinnedReader *reader, const Row *row, int column)
{
    const Field *field = reader->titles[column].field;
    int end = column + 1;
    while (end < row->count && !*row_cell(reader->header, end)->text)
        end++;
    bool is_alone = end == column + 1 || !*row_cell(row, column + 1)->text;
    GString *text = g_string_new(NULL);
    for (; column < end; column++) {
        const char *cell = row_cell(row, column)->text;
        g_autofree char *joined = field ? join_thousands(cell, field, is_alone) : g_strdup(cell);
        g_string_append_printf(text, " %s", joined);
    }
    return g_strstrip(g_string_free(text, FALSE));
}

static void keep_answer(const PinnedReader *reader, const Row *row, int column, int variant)
{
    const char *text = row_cell(row, column)->text;
    if (!*text || is_dash(text))
        return;
    OwnAnswer answer = {.variant = variant,
                        .title = g_strdup(reader->header->cells[column].text),
                        .text = g_strdup(text),
                        .file = g_strdup(reader->path),
                        .sheet = g_strdup(reader->sheet->name),
                        .row = row->number};
    g_array_append_val(reader->setup->own_answers, answer);
}

/* An empty cell would quietly give a task with no registers, or with another GPU's limit. */
static bool check_empty_cell(const PinnedReader *reader, const char *name, GError **error)
{
    const Field *field = fields_find(reader->kind->fields, name);
    if (!field || field->type != FIELD_INTEGER || ini_entry(reader->setup->section, field->name))
        return true;
    if (field->fallback && !reader->setup->is_issued)
        return FAIL(error, "task.empty-cell", ARG("name", name), ARG("default", field->fallback));
    g_ptr_array_add(reader->doubts, MESSAGE("task.empty-cell-taken", ARG("name", name),
                                            ARG("default", field->fallback)));
    return true;
}

static bool read_cell(const PinnedReader *reader, const Row *row, int column, Problem *problem,
                      GError **error)
{
    const char *title = reader->header->cells[column].text;
    const Field *field = reader->titles[column].field;
    const char *name = field ? field->name : title + strspn(title, "-");
    g_autofree char *text = cell_text(reader, row, column);
    if (!*text)
        return check_empty_cell(reader, name, error);
    return is_dash(text) || fields_set(reader->kind->fields, problem->params, name, text, error);
}

static bool read_row(PinnedReader *reader, const Row *row, GError **error)
{
    const char *number = row_cell(row, reader->variant_column)->text;
    gint64 variant;
    if (!g_ascii_string_to_signed(number, 10, 1, reader->problems->len, &variant, NULL))
        return FAIL(error, "task.bad-variant", ARG("text", number),
                    ARG("count", reader->problems->len));
    if (reader->problems->pdata[variant - 1])
        return FAIL(error, "task.variant-twice", ARG("variant", variant));

    Problem *problem = reader->problems->pdata[variant - 1] = problem_new(reader->kind);
    if (!fields_from_json(reader->kind->fields, problem->params, reader->setup->defaults, error))
        return false;
    for (int column = 0; column < reader->header->count; column++) {
        TitleRole role = reader->titles[column].role;
        if (role == TITLE_ANSWER)
            keep_answer(reader, row, column, (int)variant);
        if ((role == TITLE_PARAMETER || role == TITLE_UNKNOWN) &&
            !read_cell(reader, row, column, problem, error))
            return false;
    }
    return problem_solve(problem, error);
}

static bool read_book(PinnedReader *reader, const char *path, const Book *book, GPtrArray *warnings,
                      GError **error)
{
    for (const Sheet *sheet = book->sheets; !reader->header && sheet < book->sheets + book->count;
         sheet++) {
        for (const Row *row = sheet->rows; row < sheet->rows + sheet->count; row++) {
            reader->sheet = sheet;
            if (row->count > 0 && !(reader->header ? read_row : try_header)(reader, row, error))
                return FAIL_AROUND(error, "place.row", ARG("file", path), ARG("sheet", sheet->name),
                                   ARG("row", row->number));
            for (guint i = 0; i < reader->doubts->len; i++)
                g_ptr_array_add(warnings,
                                MESSAGE("place.row", ARG("file", path), ARG("sheet", sheet->name),
                                        ARG("row", row->number),
                                        ARG("cause", (Message *)reader->doubts->pdata[i])));
            g_ptr_array_set_size(reader->doubts, 0);
        }
    }
    if (!reader->header)
        return FAIL(error, "task.no-variant-column", ARG("file", path));
    for (guint i = 0; i < reader->problems->len; i++)
        if (!reader->problems->pdata[i])
            return FAIL(error, "task.variant-missing", ARG("file", path), ARG("variant", i + 1),
                        ARG("count", reader->problems->len));
    return true;
}

GPtrArray *pinned_read(const char *path, const Kind *kind, const PinnedSetup *setup,
                       GPtrArray *warnings, GError **error)
{
    g_autoptr(GBytes) bytes = input_load(path, error);
    if (!bytes)
        return NULL;
    g_autoptr(Book) book = input_read(bytes, NULL, error);
    if (!book) {
        (void)FAIL_AROUND(error, "place.file", ARG("file", path));
        return NULL;
    }
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func((GDestroyNotify)problem_free);
    g_ptr_array_set_size(problems, setup->count);
    g_autoptr(GPtrArray) doubts = message_list_new();
    PinnedReader reader = {
        .kind = kind, .setup = setup, .doubts = doubts, .problems = problems, .path = path};
    bool read = read_book(&reader, path, book, warnings, error);
    g_free(reader.titles);
    return read ? g_steal_pointer(&problems) : NULL;
}
