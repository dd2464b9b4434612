#include "exam/students/columns.h"

#include "exam/students/name_shape.h"
#include "exam/students/participant.h"
#include "exam/words.h"

enum { MAX_TITLE_BYTES = 300 };

/* Each has the entry "<key>.words", whose first line has the most exact titles. */
static const char *const keys[COLUMN_COUNT] = {
    [COLUMN_FULL_NAME] = "column.full-name",   [COLUMN_SURNAME] = "column.surname",
    [COLUMN_FIRST_NAME] = "column.first-name", [COLUMN_PATRONYMIC] = "column.patronymic",
    [COLUMN_GROUP] = "column.group",           [COLUMN_ID] = "column.id",
    [COLUMN_EMAIL] = "column.email",           [COLUMN_VARIANT] = "column.variant",
    [COLUMN_PAPER] = "column.paper",           [COLUMN_ROW_NUMBER] = "column.row-number",
    [COLUMN_TIMESTAMP] = "column.timestamp",
};

const char *column_wording_key(Column column)
{
    g_assert(column > COLUMN_NONE && column < COLUMN_COUNT);
    return keys[column];
}

/* Signs are dropped, except the two that mean "number". */
static GStrv split_title(const char *title)
{
    g_autofree char *folded = words_fold(title);
    GStrv words = words_split(folded, WORDS_WHOLE_NUMBERS);
    char **kept = words;
    for (char **word = words; *word; word++) {
        if (g_unichar_isalnum(g_utf8_get_char(*word)) || strstr("№#", *word))
            *kept++ = *word;
        else
            g_free(*word);
    }
    *kept = NULL;
    return words;
}

static bool only_fillers(char *const *words)
{
    for (int count; *words; words += count) {
        count = words_match(words, "column.fillers");
        if (count == 0)
            return false;
    }
    return true;
}

static Column match_words(char *const *words, int *vagueness)
{
    Column best = COLUMN_NONE;
    int longest = 0;
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        g_autofree char *key = g_strconcat(keys[column], ".words", NULL);
        int line = 0, count = words_match_line(words, key, &line);
        if (count > longest && only_fillers(words + count)) {
            best = column;
            longest = count;
            *vagueness = line;
        }
    }
    return best;
}

static Column recognise(const char *title, int *vagueness)
{
    if (strlen(title) > MAX_TITLE_BYTES)
        return COLUMN_NONE;
    g_auto(GStrv) all = split_title(title);
    for (char **words = all; *words; words++) {
        Column column = match_words(words, vagueness);
        if (column != COLUMN_NONE || words_match(words, "column.openers") == 0)
            return column;
    }
    return COLUMN_NONE;
}

/* Every form has the same titles, so each thread remembers what it has made of the last few. */
Column column_from_title(const char *title)
{
    enum { REMEMBERED = 1024 };
    static GPrivate of_this_thread = G_PRIVATE_INIT((GDestroyNotify)g_hash_table_unref);
    GHashTable *known = g_private_get(&of_this_thread);
    if (!known) {
        known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        g_private_set(&of_this_thread, known);
    }
    void *remembered;
    if (g_hash_table_lookup_extended(known, title, NULL, &remembered))
        return (Column)GPOINTER_TO_INT(remembered);

    int vagueness;
    Column column = recognise(title, &vagueness);
    if (g_hash_table_size(known) == REMEMBERED)
        g_hash_table_remove_all(known);
    if (strlen(title) <= MAX_TITLE_BYTES)
        g_hash_table_insert(known, g_strdup(title), GINT_TO_POINTER(column));
    return column;
}

Columns columns_none(void)
{
    Columns columns;
    for (Column column = 0; column < COLUMN_COUNT; column++)
        columns.index[column] = -1;
    return columns;
}

bool columns_have_name(const Columns *columns)
{
    const int *index = columns->index;
    return index[COLUMN_FULL_NAME] >= 0 || index[COLUMN_SURNAME] >= 0 ||
           index[COLUMN_FIRST_NAME] >= 0;
}

/* A student's row may well hold a title's word: Moodle gives everyone the role «Студент». */
static bool holds_a_person(const Row *row)
{
    enum { LONGEST_NAME_BYTES = 100 };
    for (int i = 0; i < row->count; i++) {
        const char *text = row->cells[i].text;
        if (strchr(text, '@') && !strchr(text, ' '))
            return true;
        if (strlen(text) <= LONGEST_NAME_BYTES && !strpbrk(text, "0123456789") &&
            name_has_patronymic(text))
            return true;
    }
    return false;
}

bool columns_from_header(const Row *row, Columns *columns)
{
    *columns = columns_none();
    if (holds_a_person(row))
        return false;

    int *index = columns->index, best_vagueness[COLUMN_COUNT] = {0};
    for (int i = 0; i < row->count; i++) {
        int vagueness = 0;
        Column column = recognise(row->cells[i].text, &vagueness);
        if (column != COLUMN_NONE && (index[column] < 0 || vagueness < best_vagueness[column])) {
            index[column] = i;
            best_vagueness[column] = vagueness;
        }
    }
    return columns_have_name(columns) || index[COLUMN_ID] >= 0 || index[COLUMN_EMAIL] >= 0 ||
           index[COLUMN_PAPER] >= 0;
}

static bool is_placeholder(const char *text)
{
    g_autofree char *folded = words_fold(text);
    g_auto(GStrv) words = words_split(folded, WORDS_WHOLE_NUMBERS);
    return !words[words_match(words, "column.nothing")];
}

const char *columns_text(const Columns *columns, const Row *row, Column column)
{
    const char *text = row_cell(row, columns->index[column])->text;
    bool is_nothing =
        !*text || is_placeholder(text) || (column == COLUMN_ID && participant_number(text));
    return is_nothing ? "" : text;
}

static char *join_name(const Columns *columns, const Row *row)
{
    const char *full = columns_text(columns, row, COLUMN_FULL_NAME);
    const char *surname = columns_text(columns, row, COLUMN_SURNAME);
    const char *first = columns_text(columns, row, COLUMN_FIRST_NAME);
    const char *patronymic = columns_text(columns, row, COLUMN_PATRONYMIC);
    g_autofree char *joined = NULL;
    if (*full && !(*surname && *first && !name_has_patronymic(full))) /* the fuller one */
        joined = g_strjoin(" ", full, strstr(full, patronymic) ? "" : patronymic, NULL);
    else
        joined = g_strjoin(" ", surname, first, patronymic, NULL);

    GString *name = g_string_new(NULL);
    g_auto(GStrv) words = g_strsplit_set(joined, " \t\r\n", -1);
    for (char **word = words; *word; word++)
        if (**word)
            g_string_append(g_string_append(name, name->len ? " " : ""), *word);
    return g_string_free(name, FALSE);
}

Student *columns_student(const Columns *columns, const Row *row)
{
    g_autofree char *name = join_name(columns, row);
    Student *student = student_new(columns_text(columns, row, COLUMN_ID), name,
                                   columns_text(columns, row, COLUMN_GROUP),
                                   columns_text(columns, row, COLUMN_EMAIL));
    g_free(student->paper);
    student->paper = g_strdup(columns_text(columns, row, COLUMN_PAPER));
    return student;
}
