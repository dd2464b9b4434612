/* A sheet is read in two passes. The first turns each row into a line, under the sheet's header if
 * it has one, and else by columns guessed from their content. roster_judge() then says which lines
 * are students. The second pass collects those, and takes from the lines between them the headings
 * that name a group or announce students who have left. */
#include "exam/students/roster/sheet.h"

#include "base/error.h"
#include "base/regex.h"
#include "exam/students/name_shape.h"
#include "exam/students/roster/column_guess.h"
#include "exam/students/roster/leaving.h"
#include "exam/students/roster/row_kind.h"

typedef struct {
    RosterPlace place;
    GPtrArray *warnings;
    GPtrArray *storage;
    GArray *lines; /* of RosterLine */
    bool has_header;

    /* What the headings above a line say of it; NULL when they do not. */
    char *group;
    char *leavers_heading;
} RosterSheetReader;

Message *roster_place_message(const RosterPlace *place, Message *cause)
{
    g_autoptr(Message) owned = cause;
    return MESSAGE("place.row", ARG("file", place->file), ARG("sheet", place->sheet),
                   ARG("row", place->row), ARG("cause", owned));
}

static void entry_clear(void *data)
{
    RosterEntry *entry = data;
    student_free(entry->student);
    g_free(entry->variant);
}

GArray *roster_entries_new(void)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(RosterEntry));
    g_array_set_clear_func(entries, entry_clear);
    return entries;
}

static void warn(RosterSheetReader *reader, Message *cause)
{
    g_ptr_array_add(reader->warnings, roster_place_message(&reader->place, cause));
}

static int count_filled(const Row *row)
{
    int count = 0;
    for (int i = 0; i < row->count; i++)
        count += *row->cells[i].text != '\0';
    return count;
}

static bool read_header(const Row *row, Columns *columns)
{
    return columns_from_header(row, columns) && columns_have_name(columns);
}

/* Of two lists side by side, the second would be lost. */
static bool check_one_list(const Row *header, const Columns *columns, GError **error)
{
    for (Column column = COLUMN_FULL_NAME; column <= COLUMN_FIRST_NAME; column++) {
        int index = columns->index[column];
        for (int i = index + 1; index >= 0 && i < header->count; i++)
            if (strcmp(header->cells[i].text, header->cells[index].text) == 0)
                return FAIL(error, "roster.two-lists");
    }
    return true;
}

/* «ФИО» may span «Фамилия», «Имя» and «Отчество» in the row below, with the other titles beside it.
 */
static void add_upper_header(Columns *columns, const Columns *upper)
{
    for (Column column = COLUMN_GROUP; column < COLUMN_COUNT; column++)
        if (columns->index[column] < 0)
            columns->index[column] = upper->index[column];
}

static bool read_under_headers(RosterSheetReader *reader, const Sheet *sheet, GError **error)
{
    Columns columns = columns_none();
    const Row *header = NULL;
    for (const Row *row = sheet->rows; row < sheet->rows + sheet->count; row++) {
        reader->place.row = row->number;
        Columns found;
        bool is_header = read_header(row, &found);
        if (is_header && !check_one_list(row, &found, error))
            return false;
        if (is_header && header && header + 1 == row)
            add_upper_header(&found, &columns);
        if (is_header) {
            header = row;
            roster_guess_name_span(sheet, header, &found);
            columns = found;
        } else {
            RosterLine line = {row, *row, header, columns};
            g_array_append_val(reader->lines, line);
        }
    }
    return true;
}

static bool could_be_student(const Row *row)
{
    g_autofree char *text = roster_row_text(row);
    return strchr(text, ' ') && (name_has_patronymic(text) || !roster_text_is_title(text));
}

static bool is_list_of_lines(const Sheet *sheet)
{
    int lines = 0, others = 0;
    for (const Row *row = sheet->rows; row < sheet->rows + sheet->count; row++)
        if (could_be_student(row))
            *(count_filled(row) == 1 ? &lines : &others) += 1;
    return lines > others;
}

static bool read_by_content(RosterSheetReader *reader, const Sheet *sheet, GError **error)
{
    bool split = is_list_of_lines(sheet);
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Row));
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(Row));
    for (const Row *source = sheet->rows; source < sheet->rows + sheet->count; source++) {
        g_autofree char *text = roster_row_text(source);
        Row row = split ? roster_split_line(text, source->number, reader->storage) : *source;
        g_array_append_val(rows, row);
        bool is_typical = split ? name_shape_of_cell(row.cells[SPLIT_NAME_CELL].text) == SHAPE_NAME
                                : count_filled(source) > 1;
        if (is_typical && could_be_student(source))
            g_array_append_val(samples, row);
    }

    ColumnGuess guess = roster_guess_columns(samples);
    g_autoptr(Message) report = guess.report;
    reader->place.row = samples->len ? g_array_index(samples, Row, 0).number : 1;
    if (guess.has_second_list)
        return FAIL(error, "roster.two-lists");
    if (report)
        warn(reader, g_steal_pointer(&report));
    for (int i = 0; i < sheet->count; i++) {
        RosterLine line = {&sheet->rows[i], g_array_index(rows, Row, i), NULL, guess.columns};
        g_array_append_val(reader->lines, line);
    }
    return true;
}

/* A spreadsheet makes a date of the group 11-03, and 2,1E+11 of a long number. */
static bool check_cells(const RosterLine *line, GError **error)
{
    for (Column column = 0; column <= COLUMN_VARIANT; column++) {
        const Cell *cell = row_cell(&line->row, line->columns.index[column]);
        bool is_rounded = column == COLUMN_ID && g_ascii_isdigit(*cell->text) &&
                          (strstr(cell->text, "E+") || strstr(cell->text, "e+"));
        if (cell->type == CELL_LOST || cell->type == CELL_DATE || is_rounded) {
            g_autoptr(Message) title = MESSAGE(column_wording_key(column));
            return FAIL(error, "roster.spoilt-cell", ARG("column", title), ARG("text", cell->text));
        }
    }
    return true;
}

/* Warns of a part of the name that would be missing from the variant's sum. */
static void check_unread_columns(RosterSheetReader *reader, const RosterVerdict *verdicts)
{
    const RosterLine *first = NULL;
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Row));
    guint short_names = 0;
    for (guint i = 0; i < reader->lines->len; i++) {
        const RosterLine *line = &g_array_index(reader->lines, RosterLine, i);
        if (verdicts[i] > VERDICT_DOUBTFUL_STUDENT || !line->header)
            continue;
        first = first ? first : line;
        if (line->header == first->header) {
            g_array_append_val(rows, line->row);
            short_names += roster_text_count_words(line->student->name) < 3;
        }
    }
    int column = 2 * short_names > rows->len ? roster_guess_unread_name(rows, &first->columns) : -1;
    if (column < 0)
        return;
    const char *example = "";
    for (guint i = 0; !*example; i++)
        example = row_cell(&g_array_index(rows, Row, i), column)->text;
    reader->place.row = first->header->number;
    warn(reader,
         MESSAGE("roster.unread-column", ARG("title", row_cell(first->header, column)->text),
                 ARG("example", example)));
}

/* Why a student's line is not to be enrolled, or NULL. */
static Message *find_leaving(const RosterSheetReader *reader, const RosterLine *line,
                             const char *group)
{
    const char *name = line->student->name;
    g_autofree char *remark = roster_leaving_remark(line, group);
    const char *words = remark ? remark : reader->leavers_heading;
    if (words)
        return MESSAGE("roster.left", ARG("name", name), ARG("remark", words));
    return line->source->hidden ? MESSAGE("roster.hidden-row", ARG("name", name)) : NULL;
}

/* A script that took a column for real numbers writes 127 as "127.0". */
static void drop_zero_fraction(char *text)
{
    char *mark = strpbrk(text, ".,");
    if (mark && g_regex_match(REGEX("^[0-9]+[.,]00?$"), text, 0, NULL))
        *mark = '\0';
}

static bool add_student(RosterSheetReader *reader, const RosterLine *line, RosterVerdict verdict,
                        const char *sheet_group, GArray *entries, GError **error)
{
    const Columns *columns = &line->columns;
    const char *group = *line->student->group              ? line->student->group
                        : reader->group                    ? reader->group
                        : columns->index[COLUMN_GROUP] < 0 ? sheet_group
                                                           : "";
    Message *leaving = find_leaving(reader, line, group);
    if (leaving) {
        warn(reader, leaving);
        return true;
    }
    if (!check_cells(line, error))
        return false;

    RosterEntry entry = {
        .student = student_new(line->student->id, line->student->name, group, line->student->email),
        .variant = g_strdup(columns_text(columns, &line->row, COLUMN_VARIANT)),
        .name_in_parts = columns->index[COLUMN_SURNAME] >= 0,
        .place = reader->place};
    const Student *student = entry.student;
    drop_zero_fraction(student->id);
    drop_zero_fraction(entry.variant);
    if (verdict == VERDICT_DOUBTFUL_STUDENT)
        warn(reader, MESSAGE("roster.doubtful", ARG("name", student->name)));
    if (line->note)
        warn(reader, MESSAGE("roster.note", ARG("note", line->note), ARG("name", student->name)));
    g_array_append_val(entries, entry);
    return true;
}

/* A row that is not a student's may be a heading for those below it. */
static bool pass_over(RosterSheetReader *reader, const RosterLine *line, RosterVerdict verdict,
                      GError **error)
{
    if (line->source->hidden)
        return true;
    if (!line->is_title && !*line->student->name) {
        if (line->row.count > 1 && !check_cells(line, error))
            return false;
        if (line->is_identified)
            return FAIL(error, "roster.no-name");
    }

    g_autofree char *text = roster_row_text(line->source);
    char *group = roster_text_group(text);
    if (group) {
        g_free(reader->group);
        reader->group = group;
        g_clear_pointer(&reader->leavers_heading, g_free);
    }
    if (roster_leaving_is_heading(text)) {
        g_free(reader->leavers_heading);
        reader->leavers_heading = g_strdup(text);
    }
    if (verdict == VERDICT_DOUBTFUL_OTHER) {
        g_autofree char *start = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), 80));
        warn(reader, MESSAGE("roster.skipped", ARG("text", start), ARG("group", group)));
    }
    return true;
}

/* Warns of what is struck out, and tells whether a student goes with it. */
static bool is_struck_out(RosterSheetReader *reader, const RosterLine *line, bool is_student)
{
    bool whole;
    g_autofree char *struck = roster_leaving_struck(line, is_student, &whole);
    if (!struck || (line->is_title && roster_text_count_words(struck) < 2))
        return false;
    warn(reader, MESSAGE(whole ? "roster.struck-row" : "roster.struck-part", ARG("text", struck),
                         ARG("name", line->student->name)));
    return whole;
}

static char *group_of_sheet(const char *name)
{
    char *group = roster_text_has(name, "roster.group-words") ? roster_text_group(name) : NULL;
    return group ? group : g_strdup(roster_text_has(name, "roster.plain-sheets") ? "" : name);
}

static bool collect(RosterSheetReader *reader, const Sheet *sheet, GArray *entries, GError **error)
{
    g_autofree char *sheet_group = group_of_sheet(sheet->name);
    roster_lines_read(reader->lines);
    g_autofree RosterVerdict *verdicts = roster_judge(reader->lines, reader->has_header);
    check_unread_columns(reader, verdicts);
    bool is_for_leavers = roster_leaving_is_heading(sheet->name);
    for (guint i = 0; i < reader->lines->len; i++) {
        const RosterLine *line = &g_array_index(reader->lines, RosterLine, i);
        reader->place.row = line->source->number;
        if (is_for_leavers && !reader->leavers_heading)
            reader->leavers_heading = g_strdup(sheet->name);
        bool is_student = verdicts[i] <= VERDICT_DOUBTFUL_STUDENT;
        if (is_struck_out(reader, line, is_student))
            continue;
        if (is_student ? !add_student(reader, line, verdicts[i], sheet_group, entries, error)
                       : !pass_over(reader, line, verdicts[i], error))
            return false;
    }
    return true;
}

bool roster_read_sheet(const Sheet *sheet, RosterPlace place, GArray *entries, GPtrArray *warnings,
                       GError **error)
{
    g_autoptr(GPtrArray) storage = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) lines = roster_lines_new();
    RosterSheetReader reader = {place, warnings, storage, lines};

    Columns columns;
    for (int i = 0; i < sheet->count && !reader.has_header; i++)
        reader.has_header = read_header(&sheet->rows[i], &columns);
    bool read = (reader.has_header ? read_under_headers : read_by_content)(&reader, sheet, error) &&
                collect(&reader, sheet, entries, error);
    g_free(reader.group);
    g_free(reader.leavers_heading);
    return read || FAIL_AROUND(error, "place.row", ARG("file", place.file),
                               ARG("sheet", place.sheet), ARG("row", reader.place.row));
}
