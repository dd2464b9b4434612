/* A chain such as «заполняемость = W/64 = 48/64 = 75%» is read as its last link.
 *
 * An answer followed by its reasoning looks much the same, but there the last link is not the
 * answer: "75% - 24*2=48", "12 -> 12*32=384", «конфликтов нет, шаг = 33». What tells them apart is
 * that a chain is true. So each earlier link must be a name, a formula in letters, or a number or
 * arithmetic that comes to the last link. Any other text is unreadable. */
#include "exam/answers/working.h"

#include "base/regex.h"
#include "exam/answers/reading.h"

static bool parse_quietly(const Question *question, const char *text, Value *value)
{
    g_autoptr(Message) ignored = NULL;
    return question->type->parse(question, text, value, &ignored);
}

static bool agree(const Question *question, const Value *a, const Value *b)
{
    return question->type->score(question, a, b) >= 1 || question->type->score(question, b, a) >= 1;
}

static bool names_a_number(const Question *question, const char *link)
{
    g_auto(GStrv) all = words_split(link, WORDS_DECIMALS);
    int number;
    guint option;
    for (char **words = all; *words; words++)
        if (words_match_number(words, &number) || reading_option(question, words, &option))
            return true;
    return false;
}

/* It has no digits, or the first come after a letter and a sign, as in "W/64". */
static bool is_in_letters(const char *link)
{
    return g_regex_match(REGEX("^[^0-9]*(?:$|\\p{L}[ )]*[*/×·+] ?[0-9])"), link, 0, NULL);
}

static bool leads_to(const Question *question, const char *link, const Value *result)
{
    Value own;
    if (parse_quietly(question, link, &own) && agree(question, &own, result))
        return true;
    if (names_a_number(question, link))
        return false;
    return is_in_letters(link) || question->type->follows(question, link, result);
}

static bool parse_chain(const Question *question, const char *text, Value *value, Message **why)
{
    g_auto(GStrv) links = g_regex_split(REGEX("=>|-+>|(?<![<>!])=|[≈~→⇒]"), text, 0);
    guint count = g_strv_length(links);
    const AnswerType *type = question->type;
    if (count < 2 || (type->owns_equals_signs && type->owns_equals_signs(text)))
        return question->type->parse(question, text, value, why);
    if (parse_quietly(question, text, value)) /* an option's text may hold a sign */
        return true;

    g_auto(GStrv) words = reading_words(question, text, WORDS_DECIMALS, why);
    if (!words || !question->type->parse(question, links[count - 1], value, why))
        return false;
    for (guint i = 0; i + 1 < count; i++)
        if (!leads_to(question, links[i], value))
            return UNREADABLE(why, "answer.not-a-chain");
    return true;
}

/* An answer that is said again in brackets: "75% (48/64)". */
static bool parse_repeated(const Question *question, const char *text, Value *value)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(REGEX("^([^()]+)\\(([^()]+)\\)$"), text, 0, &match))
        return false;
    g_autofree char *first = g_match_info_fetch(match, 1), *second = g_match_info_fetch(match, 2);
    g_autoptr(Message) ignored = NULL;
    Value again;
    return parse_chain(question, first, value, &ignored) &&
           parse_chain(question, second, &again, &ignored) && agree(question, value, &again);
}

/* Writes "7.5e1" as 75 and "7.5e-1" as 0.75, so that the digits typed stay the digits that count.
 */
static gboolean append_without_exponent(const GMatchInfo *match, GString *out,
                                        void *data G_GNUC_UNUSED)
{
    g_autofree char *whole = g_match_info_fetch(match, 1), *rest = g_match_info_fetch(match, 2);
    g_autofree char *exponent = g_match_info_fetch(match, 3);
    g_autoptr(GString) digits = g_string_append(g_string_new(whole), rest);
    gssize point = (gssize)strlen(whole) + g_ascii_strtoll(exponent, NULL, 10);
    for (; point < 1; point++)
        g_string_prepend_c(digits, '0');
    while ((gssize)digits->len < point)
        g_string_append_c(digits, '0');
    if (point < (gssize)digits->len)
        g_string_insert_c(digits, point, '.');
    g_string_append(out, digits->str);
    return FALSE;
}

bool working_parse(const Question *question, const char *folded, Value *value, Message **why)
{
    if (!folded[strspn(folded, "0123456789.,% ")]) /* a plain number, as most answers are */
        return question->type->parse(question, folded, value, why);
    const GRegex *scientific =
        REGEX("(?<![0-9.,])([0-9]++)[.,]?([0-9]*+)e([+-]?[0-9]{1,2})(?![0-9]|[.,][0-9])");
    g_autofree char *text =
        g_regex_replace_eval(scientific, folded, -1, 0, 0, append_without_exponent, NULL, NULL);
    return parse_repeated(question, text, value) || parse_chain(question, text, value, why);
}
