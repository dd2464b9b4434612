#include "exam/students/roster/line.h"

#include "base/parallel.h"
#include "exam/students/name_shape.h"

static void line_clear(void *data)
{
    RosterLine *line = data;
    student_free(line->student);
    g_free(line->note);
}

GArray *roster_lines_new(void)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(RosterLine));
    g_array_set_clear_func(lines, line_clear);
    return lines;
}

/* The first `count` cells, without the one in the column `except`. */
static char *join_cells(const Row *row, int count, int except)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < count && i < row->count; i++)
        if (i != except && *row->cells[i].text)
            g_string_append_printf(text, "%s%s", text->len ? " " : "", row->cells[i].text);
    return g_string_free(text, FALSE);
}

char *roster_row_text(const Row *row)
{
    return join_cells(row, row->count, -1);
}

static void move_to_note(RosterLine *line, GString *name, const char *start, const char *end)
{
    g_autofree char *earlier = line->note;
    g_autofree char *note = g_strstrip(g_strndup(start, end - start));
    line->note = earlier ? g_strjoin(" ", earlier, note, NULL) : g_steal_pointer(&note);
    g_string_erase(name, start - name->str, end - start);
}

/* A list's number is no part of the name, and «(староста)» would change the variant. */
static void clean_name(RosterLine *line)
{
    g_autofree char *written = line->student->name;
    GString *name = g_string_new(roster_text_skip_number(written));
    const char *open = strstr(name->str, " ("), *close = open ? strchr(open, ')') : NULL;
    if (close)
        move_to_note(line, name, open, close + 1);
    const char *remark = roster_text_find_remark(name->str);
    if (remark)
        move_to_note(line, name, remark, name->str + name->len);
    while (name->len > 0 && strchr(" ,;", name->str[name->len - 1]))
        g_string_truncate(name, name->len - 1);
    line->student->name = g_string_free(name, FALSE);
}

/* A signature line may have its «Декан» in a cell before the name. */
static bool has_title_word(const RosterLine *line)
{
    const int *index = line->columns.index;
    int name_column =
        index[COLUMN_FULL_NAME] >= 0 ? index[COLUMN_FULL_NAME] : MAX(index[COLUMN_SURNAME], 0);
    g_autofree char *before = join_cells(
        &line->row, line->shape == SHAPE_NAME ? name_column : line->row.count, index[COLUMN_GROUP]);
    return roster_text_is_title(line->student->name) || roster_text_is_title(before);
}

static bool read_line(guint index, void *lines, GError **error G_GNUC_UNUSED)
{
    RosterLine *line = (RosterLine *)lines + index;
    const Columns *columns = &line->columns;
    const Student *student = line->student = columns_student(columns, &line->row);
    line->is_numbered =
        roster_text_skip_number(student->name) != student->name ||
        g_ascii_isdigit(*row_cell(&line->row, columns->index[COLUMN_ROW_NUMBER])->text);
    line->is_identified = roster_text_count_digits(student->id) >= 4 || strchr(student->email, '@');
    clean_name(line);
    line->shape = name_shape_of_cell(student->name);
    line->has_patronymic = name_has_patronymic(student->name);
    /* A total such as «на проверке» has a name's shape, but neither a number nor a capital. */
    bool lacks_number =
        columns->index[COLUMN_ROW_NUMBER] >= 0 && line->header && !line->is_numbered;
    if (lacks_number && !line->is_identified && g_unichar_islower(g_utf8_get_char(student->name)))
        line->shape = SHAPE_PROSE;
    line->is_bare = !line->is_numbered && !*student->id && !*student->email && !*student->group &&
                    !*columns_text(columns, &line->row, COLUMN_VARIANT);
    /* Someone may really be called Декан. */
    bool is_vouched_for = line->shape == SHAPE_NAME && (line->is_numbered || line->is_identified ||
                                                        roster_text_is_group(student->group));
    line->is_title = (!is_vouched_for && has_title_word(line)) ||
                     (line->is_bare && roster_text_is_group(student->name));
    return true;
}

void roster_lines_read(GArray *lines)
{
    parallel_for(lines->len, read_line, lines->data, NULL, NULL);
}
