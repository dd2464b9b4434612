/* A parameter's column is titled by its flag, or in words of either language: the desk's label, the
 * paper's, or one of those in templates/<language>/columns.txt. Case, punctuation and a unit at the
 * end do not matter. A title that is none of these is compared again by its gist, in which the
 * words' endings, their synonyms and the small words between them do not matter either.
 *
 * One title can fit two parameters: «Регистров на нить» is the kernel's use on the desk, and the
 * GPU's limit on the paper. It then means the first of them that no other column names. */
#include "generator/pinned/column_titles.h"

#include "base/array.h"
#include "base/error.h"
#include "exam/answers/reading.h"

static char *bare_title(const char *title)
{
    g_auto(GStrv) words = words_of(title, WORDS_WHOLE_NUMBERS);
    guint count = g_strv_length(words);
    if (count > 1 && words_match(words + count - 1, "columns.units"))
        g_clear_pointer(&words[count - 1], g_free);
    return g_strjoinv(" ", words);
}

/* «Число потоков на блок» and «Нитей в блоке» have one gist. */
static char *title_gist(const char *title)
{
    static const char *const terms[] = {
        "columns.term.limit", "columns.term.sm",       "columns.term.block", "columns.term.thread",
        "columns.term.warp",  "columns.term.register", "columns.term.shared"};
    g_autofree char *bare = bare_title(title);
    g_auto(GStrv) all = g_strsplit(bare, " ", -1);
    GString *gist = g_string_new(NULL);
    for (char **words = all; *words;) {
        const char *meaning = *words;
        int count = 0;
        for (size_t i = 0; count == 0 && i < G_N_ELEMENTS(terms); i++)
            if ((count = words_match(words, terms[i])))
                meaning = terms[i];
        if (count > 0 || !(count = words_match(words, "columns.small-words")))
            g_string_append_printf(gist, "%s ", meaning);
        words += MAX(count, 1);
    }
    return g_string_free(gist, FALSE);
}

typedef char *(*TitleSpelling)(const char *title);

/* A title, and the way in which it and the labels are spelt for comparing. */
typedef struct {
    const char *text;
    TitleSpelling spell;
} SoughtTitle;

static bool is_same(SoughtTitle sought, const char *label)
{
    g_autofree char *other = sought.spell(label);
    return g_str_equal(sought.text, other);
}

/* Whether a line of the entry is the title. */
static bool entry_has(const char *key, SoughtTitle sought)
{
    for (Language language = 0; language < LANGUAGE_COUNT; language++) {
        const Wording *wording = wording_builtin(language);
        g_auto(GStrv) labels = g_strsplit_set(wording_find(wording, key) ?: "", ";\n", -1);
        for (char **label = labels; *label; label++)
            if (is_same(sought, *label))
                return true;
    }
    return false;
}

static bool is_labelled(const Kind *kind, const Field *field, SoughtTitle sought)
{
    g_autofree char *own = g_strjoin(".", "desk-field", kind->name, field->name, NULL);
    g_autofree char *common = g_strconcat("desk-field.", field->name, NULL);
    g_autofree char *further = g_strconcat("columns.of.", field->name, NULL);
    return entry_has(own, sought) || entry_has(common, sought) || entry_has(further, sought);
}

/* A lecturer may have taken the title from a paper of an earlier version. */
static bool is_or_was(const Wording *wording, const char *label, SoughtTitle sought)
{
    g_autofree char *now = bare_title(label);
    g_auto(GStrv) phrases =
        g_strsplit_set(wording_phrase(wording, "paper.former-wording"), "=\n", -1);
    for (char **pair = phrases; pair[0] && pair[1]; pair += 2)
        if (is_same((SoughtTitle){now, bare_title}, pair[0]) && is_same(sought, pair[1]))
            return true;
    return is_same(sought, label);
}

/* The statement's tables have rows such as "| Registers per block | {{block-regs}} |". */
static bool is_printed(const Kind *kind, const Field *field, SoughtTitle sought)
{
    g_autofree char *key = kind_key(kind, "statement");
    g_autofree char *cell = g_strconcat("| {{", field->name, "}} |", NULL);
    for (Language language = 0; language < LANGUAGE_COUNT; language++) {
        const Wording *wording = wording_builtin(language);
        g_auto(GStrv) lines = g_strsplit(wording_find(wording, key) ?: "", "\n", -1);
        for (char **line = lines; *line; line++) {
            char *end = **line == '|' ? strstr(*line + 1, cell) : NULL;
            g_autofree char *label = end ? g_strndup(*line + 1, end - *line - 1) : NULL;
            if (label && is_or_was(wording, label, sought))
                return true;
        }
    }
    return false;
}

static void add_fitting(GPtrArray *found, const Kind *kind, const char *title, TitleSpelling spell)
{
    g_autofree char *text = spell(title);
    SoughtTitle sought = {text, spell};
    for (const Field *field = kind->fields; *text && field->name; field++)
        if (is_labelled(kind, field, sought))
            g_ptr_array_add(found, (Field *)field);
    for (const Field *field = kind->fields; *text && field->name; field++)
        if (is_printed(kind, field, sought) && !g_ptr_array_find(found, field, NULL))
            g_ptr_array_add(found, (Field *)field);
}

/* The Fields that the title fits, the likeliest first. */
static GPtrArray *find_fields(const Kind *kind, const char *title)
{
    GPtrArray *found = g_ptr_array_new();
    const Field *named = fields_find(kind->fields, title + strspn(title, "-"));
    if (named) {
        g_ptr_array_add(found, (Field *)named);
        return found;
    }
    add_fitting(found, kind, title, bare_title);
    if (found->len == 0)
        add_fitting(found, kind, title, title_gist);
    return found;
}

bool title_is_variant(const char *title)
{
    g_autofree char *lower = words_fold(title);
    for (Language language = 0; language < LANGUAGE_COUNT; language++) {
        g_auto(GStrv) titles =
            g_strsplit(wording_phrase(wording_builtin(language), "task.variant-titles"), ", ", -1);
        if (g_strv_contains((const char *const *)titles, lower))
            return true;
    }
    return false;
}

static TitleRole role_without_field(const Kind *kind, const char *title)
{
    g_auto(GStrv) words = words_of(title, WORDS_WHOLE_NUMBERS);
    if (!*title)
        return TITLE_NONE;
    if (title_is_variant(title))
        return TITLE_VARIANT;
    if (words_match(words, "columns.remarks"))
        return TITLE_REMARK;
    bool is_answer = words_match(words, "columns.answers") || kind_result(kind, title) >= 0;
    return is_answer ? TITLE_ANSWER : TITLE_UNKNOWN;
}

static int column_of(const ColumnTitle *titles, int count, const Field *field)
{
    for (int column = 0; column < count; column++)
        if (titles[column].field == field)
            return column;
    return -1;
}

static bool give_field(ColumnTitle *titles, const Row *header, int column, const GPtrArray *fields,
                       GError **error)
{
    const char *title = header->cells[column].text;
    const Field *first = fields->pdata[0];
    bool is_flag = ini_key_equal(first->name, title + strspn(title, "-"));
    PTR_ARRAY_FOREACH (const Field, field, fields) {
        int other = column_of(titles, header->count, field);
        if (other < 0 || is_flag) {
            titles[column] = (ColumnTitle){TITLE_PARAMETER, field};
            return true;
        }
        if (g_str_equal(header->cells[other].text, title))
            break;
    }
    return FAIL(error, "columns.twice", ARG("title", title), ARG("name", first->name));
}

ColumnTitle *column_titles_read(const Row *header, const Kind *kind, GError **error)
{
    g_autofree ColumnTitle *titles = g_new0(ColumnTitle, header->count);
    for (int is_ambiguous = false; is_ambiguous <= true; is_ambiguous++) {
        for (int column = 0; column < header->count; column++) {
            const char *title = header->cells[column].text;
            g_autoptr(GPtrArray) fields = find_fields(kind, title);
            if (fields->len == 0)
                titles[column].role = role_without_field(kind, title);
            else if ((fields->len > 1) == is_ambiguous &&
                     !give_field(titles, header, column, fields, error))
                return NULL;
        }
    }
    return g_steal_pointer(&titles);
}

/* The desk's label; NULL for a parameter that has only its name. */
static Message *label_of(const Kind *kind, const Field *field)
{
    g_autofree char *own = g_strjoin(".", "desk-field", kind->name, field->name, NULL);
    g_autofree char *common = g_strconcat("desk-field.", field->name, NULL);
    const Wording *wording = wording_builtin(LANGUAGE_RU);
    const char *key = wording_has(wording, own) ? own : common;
    return !kind->definition && wording_has(wording, key) ? MESSAGE(g_intern_string(key)) : NULL;
}

static Message *list_titles(const Kind *kind, const Field *field)
{
    if (!field->name)
        return NULL;
    g_autoptr(Message) label = label_of(kind, field);
    g_autoptr(Message) rest = list_titles(kind, field + 1);
    return MESSAGE("columns.known", ARG("label", label), ARG("name", field->name),
                   ARG("rest", rest));
}

bool title_fail_unknown(const char *title, const Kind *kind, GError **error)
{
    g_autoptr(Message) known = list_titles(kind, kind->fields);
    return FAIL(error, "columns.unknown", ARG("title", title), ARG("known", known));
}

/* «Ответ», «Ответ 2», «Ответ 1.2», «Ответ: заполняемость», "answer limits" or "limits". */
int title_find_answer(const char *title, const Kind *kind, const int *asked, int count)
{
    g_auto(GStrv) all = words_of(title, WORDS_WHOLE_NUMBERS);
    char **words = all + words_match(all, "columns.answers");
    if (!*words)
        return 0;
    const char *last = words[g_strv_length(words) - 1];
    if (words_is_number(last)) {
        gint64 number;
        return g_ascii_string_to_signed(last, 10, 1, count, &number, NULL) ? (int)number - 1 : -1;
    }
    g_autofree char *name = g_strjoinv("_", words);
    for (int i = 0; i < count; i++)
        if (g_str_equal(kind->results[asked[i]].name, name))
            return i;
    int found = -1;
    for (int i = 0; i < count; i++) {
        g_autofree char *cues =
            g_strconcat(kind->name, ".words.cue.", kind->results[asked[i]].name, NULL);
        if (!words_contain(words, cues))
            continue;
        if (found >= 0)
            return -1;
        found = i;
    }
    return found;
}
