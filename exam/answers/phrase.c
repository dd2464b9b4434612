/* A word or a few, right when they are one of the key's spellings.
 *
 * Case, ё, spacing, quotes and a final stop do not matter. In a spelling, * stands for anything and
 * \* for a star, as in Moodle. No list of spellings is complete, so an answer that only resembles
 * one goes to a person: with the key «варп», so do «варпы», «это варп», «ворп» and "warp". */
#include "exam/answers/phrase.h"

#include "base/array.h"
#include "base/regex.h"
#include "exam/answers/reading.h"

static char *fold(const char *text)
{
    g_autofree char *bare = g_regex_replace_literal(REGEX("[«»\"“”„]"), text, -1, 0, "", 0, NULL);
    return words_fold(bare ? bare : text);
}

static bool parse(const Question *question G_GNUC_UNUSED, const char *text, Value *value,
                  Message **why)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    *value = value_integer(0);
    return g_strlcpy(value->text, trimmed, sizeof value->text) < sizeof value->text ||
           UNREADABLE(why, "answer.too-long");
}

static bool matches(const char *spelling, const char *text)
{
    const char *after_star = NULL, *resume = NULL;
    while (*text) {
        bool is_literal_star = g_str_has_prefix(spelling, "\\*");
        if (*spelling == '*') {
            after_star = ++spelling;
            resume = text;
        } else if (spelling[is_literal_star] == *text) {
            spelling += 1 + is_literal_star;
            text++;
        } else if (after_star) {
            spelling = after_star;
            text = ++resume;
        } else {
            return false;
        }
    }
    return !spelling[strspn(spelling, "*")];
}

static double score(const Question *question G_GNUC_UNUSED, const Value *given, const Value *key)
{
    g_autofree char *text = fold(given->text), *spelling = fold(key->text);
    return matches(spelling, text) ? 1 - key->forfeit : 0;
}

static char *print(const Question *question G_GNUC_UNUSED, const Value *value,
                   const Wording *wording G_GNUC_UNUSED)
{
    GString *text = g_string_new(value->text);
    g_string_replace(text, "\\*", "*", 0);
    return g_string_free(text, FALSE);
}

static char *describe(const Question *question, const Value *value, const Wording *wording)
{
    g_autofree char *text = print(question, value, wording);
    return WORDING_TEXT(wording, "theory.accepted", ARG("answer", text), ARG("margin", false),
                        ARG("percent", value->forfeit > 0 ? 100 * (1 - value->forfeit) : 0));
}

static Value wrong(const Question *question G_GNUC_UNUSED, const Value *key G_GNUC_UNUSED)
{
    return (Value){{0, 1}, .text = "?"};
}

/* The letters and digits alone. */
static gunichar *letters_of(const char *text, glong *length)
{
    g_autofree char *folded = fold(text);
    gunichar *letters = g_utf8_to_ucs4_fast(folded, -1, NULL);
    *length = 0;
    for (const gunichar *at = letters; *at; at++)
        if (g_unichar_isalnum(*at))
            letters[(*length)++] = *at;
    return letters;
}

/* The fewest letters to change, add or drop for `part` to stand somewhere in `whole`. */
static int distance_within(const gunichar *part, glong part_length, const gunichar *whole,
                           glong whole_length)
{
    int row[VALUE_TEXT_BYTES + 1] = {0}, least = (int)part_length;
    whole_length = MIN(whole_length, VALUE_TEXT_BYTES);
    for (int i = 0; i < part_length; i++) {
        int diagonal = row[0];
        least = row[0] = i + 1;
        for (int j = 1; j <= whole_length; j++) {
            int changed = diagonal + (part[i] != whole[j - 1]);
            diagonal = row[j];
            row[j] = MIN(changed, MIN(row[j], row[j - 1]) + 1);
            least = MIN(least, row[j]);
        }
    }
    return least;
}

/* One holds the other, give or take every third letter. */
static bool resemble(const char *a, const char *b)
{
    glong a_length, b_length;
    g_autofree gunichar *a_letters = letters_of(a, &a_length),
                        *b_letters = letters_of(b, &b_length);
    if (a_length > b_length)
        return resemble(b, a);
    return a_length > 0 &&
           distance_within(a_letters, a_length, b_letters, b_length) <= a_length / 3;
}

static bool share_a_word(const char *given, const char *spelling)
{
    enum { SHORTEST_WORD = 4 };
    g_auto(GStrv) words = words_of(spelling, WORDS_DECIMALS);
    for (char **word = words; *word; word++)
        if (g_utf8_strlen(*word, -1) >= SHORTEST_WORD && resemble(given, *word))
            return true;
    return false;
}

static GUnicodeScript script_of(const char *text)
{
    while (*text && !g_unichar_isalpha(g_utf8_get_char(text)))
        text = g_utf8_next_char(text);
    return g_unichar_get_script(g_utf8_get_char(text));
}

bool phrase_is_near(const Value *given, const GArray *keys)
{
    bool is_foreign = words_has_letter(given->text);
    ARRAY_FOREACH (const Value, key, keys) {
        if (resemble(given->text, key->text) || share_a_word(given->text, key->text))
            return true;
        is_foreign &= script_of(key->text) != script_of(given->text);
    }
    return is_foreign;
}

static bool denies_or_lists(const char *text)
{
    g_auto(GStrv) words = words_of(text, WORDS_DECIMALS);
    return g_regex_match(REGEX("[,;/] *\\p{L}"), text, 0, NULL) ||
           words_contain(words, "answer.doubts") || words_contain(words, "reading.and");
}

bool phrase_is_hedged(const Value *given, const GArray *keys)
{
    bool matched = false;
    ARRAY_FOREACH (const Value, key, keys) {
        if (score(NULL, given, key) == 0)
            continue;
        if (denies_or_lists(key->text))
            return false;
        matched = true;
    }
    return matched && denies_or_lists(given->text);
}

const AnswerType answer_phrase = {
    .name = "phrase",
    .parse = parse,
    .score = score,
    .print = print,
    .wrong = wrong,
    .describe = describe,
};
