/* Every option that the program can print is read as itself, however a student copies it. */
#include "base/asset.h"
#include "formats/text/gift.h"
#include "solver/kind.h"
#include "tests/support/test.h"

static void check_typed(const Question *question, guint index, const char *typed)
{
    Value value, expected = question->type == &answer_integer
                                ? value_integer(question_option(question, index)->low)
                                : value_choices(1U << index);
    bool read = answer_read(question, typed, &value, NULL) == READING_VALUE;
    ck_assert_msg(read && value_equal(&value, &expected), "%s: %s", question->name, typed);
}

static void check_option(const Question *question, guint index)
{
    const char *text = question_option(question, index)->text;
    g_autofree char *number = g_strdup_printf("%u", index + 1);
    g_autofree char *line = g_strdup_printf("%u. %s", index + 1, text);
    g_autofree char *bold = g_strdup_printf("**%s**", text);
    g_autofree char *capitals = g_utf8_strup(text, -1);
    g_autoptr(GString) bare = g_string_new(text);
    g_string_replace(bare, "__", "", 0);

    for (const char *const *typed = WORDS(text, bold, capitals, bare->str); *typed; typed++)
        check_typed(question, index, *typed);
    if (question->type->numbered) {
        check_typed(question, index, number);
        check_typed(question, index, line);
    }
}

static guint check_question(const Question *question)
{
    for (guint i = 0; i < question->options->len; i++)
        check_option(question, i);
    return question->options->len;
}

TEST_ROWS(the_options_of_every_kind, LANGUAGE_COUNT)
{
    const Wording *wording = wording_builtin((Language)row);
    guint checked = 0;
    for (const Kind *const *kind = kinds; *kind; kind++) {
        for (const Result *result = (*kind)->results; result->name; result++) {
            g_autoptr(Question) question = question_new("1.1", result->name, result->type, "");
            for (const Choice *choice = result->choices; choice && choice->id; choice++)
                question_add_option(question, wording_phrase(wording, choice->key), choice->key,
                                    choice->low, choice->high);
            checked += check_question(question);
        }
    }
    ck_assert_uint_gt(checked, 50);
}

TEST_ROWS(the_options_of_the_theory_bank, LANGUAGE_COUNT)
{
    g_autofree char *path = g_strconcat(language_code((Language)row), "/theory.gift", NULL);
    g_autoptr(GPtrArray) warnings = message_list_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) bank =
        gift_parse(path, asset_text(path), wording_builtin((Language)row), warnings, &error);
    assert_ok(error);
    guint checked = 0;
    for (guint i = 0; i < bank->len; i++) {
        const GiftQuestion *source = bank->pdata[i];
        const AnswerType *type = gift_count_right(source) > 1 ? &answer_choices : &answer_choice;
        g_autoptr(Question) question = question_new("1.1", source->title, type, "");
        for (guint j = 0; j < source->options->len; j++)
            question_add_option(question, ((GiftOption *)source->options->pdata[j])->text, NULL, 0,
                                0);
        checked += check_question(question);
    }
    ck_assert_uint_gt(checked, 250);
}
