#include "document/wording.h"

#include "base/asset.h"
#include "base/error.h"
#include "document/template.h"
#include "tests/support/test.h"

/* A Russian wording in which the entry place.line, with its file, line and cause, is `source`. */
static Wording *wording_with(const char *source)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *text = g_strconcat("@line\n", source, NULL);
    Wording *wording = wording_new(LANGUAGE_RU);
    wording_override(wording, "exam/place.txt", text, &error);
    assert_ok(error);
    return wording;
}

static const struct {
    double number;
    const char *text;
} plurals[] = {
    {1, "1 нить"},     {2, "2 нити"},      {5, "5 нитей"},    {11, "11 нитей"},  {0, "0 нитей"},
    {721, "721 нить"}, {112, "112 нитей"}, {224, "224 нити"}, {2.5, "2,5 нити"},
};

TEST_ROWS(words_agree_with_numbers, G_N_ELEMENTS(plurals))
{
    g_autoptr(Wording) wording = wording_with("{{line}} {{line|нить|нити|нитей}}");
    g_autofree char *text = WORDING_TEXT(wording, "place.line", ARG("line", plurals[row].number));
    ck_assert_str_eq(text, plurals[row].text);
}

TEST(halves_round_up)
{
    g_autofree char *text = wording_number(wording_builtin(LANGUAGE_EN), 28.125, 2);
    ck_assert_str_eq(text, "28.13");
}

TEST(values_are_never_markup)
{
    g_autoptr(Wording) wording = wording_with("{{file}} **{{line}}**\n\n| {{file}} | b |");
    g_autoptr(Doc) doc = doc_new();
    const char *hostile = "# **a** | `b` {{line}}";
    WORDING_ADD(wording, doc, "place.line", ARG("file", hostile), ARG("line", 3));

    const Doc *paragraph = doc->first, *cell = doc->last->first->first;
    ck_assert_int_eq(paragraph->type, DOC_PARAGRAPH);
    ck_assert_str_eq(paragraph->first->text, "# **a** | `b` {{line}} ");
    ck_assert_int_eq(paragraph->last->style, DOC_BOLD);
    ck_assert_str_eq(cell->first->text, hostile);
    ck_assert_str_eq(cell->next->first->text, "b");
}

static const struct {
    const char *line, *cells[3];
} rows_with_bars[] = {
    {"| `tid | 1` | 5 |", {"tid | 1", "5"}},
    {"| `a \\| b` | `c || d`", {"a | b", "c || d"}},
    {"|\\|x\\||{{line}}\\||", {"|x|", "7|"}},
    {"| `a` | `b` |", {"a", "b"}},
    {"| a` | b |", {"a", "b"}},
    {"| a\\b || c |", {"a\\b", "", "c"}},
};

TEST_ROWS(a_cell_may_hold_a_bar, G_N_ELEMENTS(rows_with_bars))
{
    g_autoptr(Wording) wording = wording_with(rows_with_bars[row].line);
    g_autoptr(Doc) doc = doc_new();
    WORDING_ADD(wording, doc, "place.line", ARG("line", 7));
    const Doc *cell = doc->first->first->first;
    for (size_t i = 0; i < G_N_ELEMENTS(rows_with_bars[row].cells); i++) {
        g_autofree char *text = cell ? doc_plain_text(cell) : NULL;
        ck_assert_pstr_eq(text, rows_with_bars[row].cells[i]);
        cell = cell ? cell->next : NULL;
    }
    ck_assert_ptr_null(cell);
}

TEST(a_condition_does_not_split_a_list)
{
    g_autoptr(Wording) wording =
        wording_with("- a\n{{#line}}\n- b\n{{/line}}\n{{^line}}\n- c\n{{/line}}\n- d");
    g_autoptr(Doc) doc = doc_new();
    WORDING_ADD(wording, doc, "place.line", ARG("line", 0));
    g_autofree char *text = doc_plain_text(doc);
    ck_assert_ptr_eq(doc->first, doc->last);
    ck_assert_str_eq(text, "acd");
}

TEST(a_listing_keeps_its_lines)
{
    g_autoptr(Wording) wording = wording_with("```\nif (**p)\n    {{file}};\n```");
    g_autoptr(Doc) doc = doc_new();
    WORDING_ADD(wording, doc, "place.line", ARG("file", "f()"));
    ck_assert_int_eq(doc->first->type, DOC_CODE);
    ck_assert_str_eq(doc->first->text, "if (**p)\n    f();");
}

static const struct {
    const char *text, *error;
} bad_overrides[] = {
    {";; a\n@lime x", "place.txt:2: there is no entry \"place.lime\""},
    {"@file x\n\n@line {{lime}}", "place.txt:3: this entry has no value \"lime\""},
    {"@line {{line", "a tag is not closed"},
    {"@line {{#line}}", "the condition \"line\""},
    {"@line {{#line}}{{/file}}", "the condition \"file\""},
    {"stray\n@line x", "before the first"},
};

TEST_ROWS(a_bad_override_is_located, G_N_ELEMENTS(bad_overrides))
{
    g_autoptr(Wording) wording = wording_new(LANGUAGE_RU);
    g_autoptr(GError) error = NULL;
    ck_assert(!wording_override(wording, "place.txt", bad_overrides[row].text, &error));
    assert_error(error, bad_overrides[row].error);
}

TEST(an_error_is_told_in_either_language_after_being_stored)
{
    g_autoptr(GError) error = NULL;
    (void)FAIL(&error, "system.disk-full");
    (void)FAIL_AROUND(&error, "place.row", ARG("file", "a.csv"), ARG("row", 4));
    ck_assert_str_eq(test_error_text(error), "a.csv, row 4: the disk is full");

    g_autoptr(Message) message = error_message(error);
    g_autoptr(json_t) stored = message_to_json(message);
    g_autoptr(Message) loaded = message_from_json(stored);
    g_autofree char *russian = wording_message(wording_builtin(LANGUAGE_RU), loaded);
    ck_assert_str_eq(russian, "a.csv, строка 4: на диске нет места");
}

/* Each language's files must be valid overrides of the other's: same entries, same values. */
TEST_ROWS(the_languages_say_the_same_things, LANGUAGE_COUNT)
{
    g_autoptr(Wording) other = wording_new((row + 1) % LANGUAGE_COUNT);
    g_autofree char *folder = g_strconcat(language_code(row), "/", NULL);
    int files = 0;
    for (const Asset *asset = assets; asset->path; asset++) {
        if (!g_str_has_prefix(asset->path, folder) || !g_str_has_suffix(asset->path, ".txt"))
            continue;
        g_autoptr(GError) error = NULL;
        wording_override(other, asset->path, asset->text, &error);
        assert_ok(error);
        files++;
    }
    ck_assert_int_gt(files, 0);
}

TEST(a_key_is_found_only_whole)
{
    const Wording *wording = wording_builtin(LANGUAGE_EN);
    ck_assert(wording_has(wording, "place.line"));
    for (const char *const *key = (const char *[]){"", ".", "place", "place.", "place.txt",
                                                   "plac.line", "places.line", NULL};
         *key; key++)
        ck_assert_msg(!wording_has(wording, *key), "%s", *key);
}
