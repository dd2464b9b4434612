#include "exam/answers/reading.h"

#include "base/letters.h"
#include "base/regex.h"
#include "exam/answers/precision.h"
#include "exam/word_list.h"

enum { SIGNIFICANT_DIGITS = 15 }; /* as many as a spreadsheet keeps */

char *reading_fold(const char *text)
{
    g_autofree char *folded = words_fold(text);
    if (!strchr(folded, '*'))
        return g_steal_pointer(&folded);
    const GRegex *emphasis =
        REGEX("(?<![\\p{L}0-9*)])(\\*{1,3})([^ *]|[^ *].*?[^ *])\\1(?![\\p{L}0-9*(])");
    g_autofree char *plain = g_regex_replace(emphasis, folded, -1, 0, "\\2", 0, NULL);
    return words_fold(plain ? plain : folded);
}

GStrv reading_words(const Question *question, const char *text, WordsNumbers numbers, Message **why)
{
    g_auto(GStrv) all = words_of(text, numbers);
    guint option;
    for (char **words = all; *words; words++) {
        /* The «не» of «не возникает» is part of an option's name. */
        int doubt = words_match(words, "answer.doubts");
        if (doubt > 0 && doubt >= reading_option(question, words, &option)) {
            *why = MESSAGE("answer.several");
            return NULL;
        }
    }
    return g_steal_pointer(&all);
}

bool reading_names_axes(const char *folded)
{
    return g_regex_match(REGEX("(^|[ ,;(.])[xyzху] ?[=:]"), folded, 0, NULL);
}

gint64 reading_power_of_ten(int exponent)
{
    g_assert(exponent >= 0 && exponent <= VALUE_MAX_DECIMALS);
    gint64 power = 1;
    while (exponent-- > 0)
        power *= 10;
    return power;
}

int reading_leading_zeros(double number)
{
    enum { MOST = 12 };
    int zeros = 0;
    while (number > 0 && zeros < MOST && number * (double)reading_power_of_ten(zeros + 1) < 1)
        zeros++;
    return zeros;
}

bool reading_number(const char *word, Value *value, Message **why)
{
    gint64 digits = 0, full = reading_power_of_ten(SIGNIFICANT_DIGITS - 1);
    int decimals = 0;
    bool after_mark = false;
    for (const char *at = word; *at; at++) {
        if (!g_ascii_isdigit(*at)) {
            after_mark |= *at != ' ';
        } else if (digits < full && decimals < VALUE_MAX_DECIMALS) {
            digits = digits * 10 + (*at - '0');
            decimals += after_mark;
        } else if (after_mark) {
            digits += *at >= '5';
            break;
        } else {
            return UNREADABLE(why, "answer.too-large");
        }
    }
    *value = (Value){fraction_new(digits, reading_power_of_ten(decimals)), true, decimals};
    return true;
}

int reading_filler(char *const *words, const char *units)
{
    int filler = words_match(words, "answer.fillers"), unit = words_match(words, units);
    return MAX(filler, unit);
}

int reading_unit(const Question *question, char *const *words, const char *units)
{
    if (!question->unit)
        return reading_filler(words, units);
    int filler = words_match(words, "answer.fillers"), unit = unit_match(question, words);
    return MAX(filler, unit);
}

int reading_option(const Question *question, char *const *words, guint *index)
{
    int longest = 0;
    for (guint i = 0; i < question->options->len; i++) {
        const char *key = question_option(question, i)->key;
        int count = key ? word_list_match(word_list_of_option(key), words, NULL) : 0;
        if (count > longest) {
            longest = count;
            *index = i;
        }
    }
    return longest;
}

static const char *skip_text(const char *text, const char *at)
{
    /* Most texts differ in their first letter, and need not be folded. */
    gunichar first = letter_at(text);
    if (letter_is_plain(first) && letter_is_plain(letter_at(g_utf8_next_char(text))) &&
        letter_lower(first) != letter_at(at + strspn(at, " _")))
        return NULL;
    g_autofree char *folded = reading_fold(text);
    const char *start = at;
    for (const char *wanted = folded; wanted[strspn(wanted, " _;")]; wanted++) {
        if (*wanted == ' ' || *wanted == '_')
            continue;
        at += strspn(at, " _");
        if (*at++ != *wanted)
            return NULL;
    }
    return at > start ? at + strspn(at, "_") : NULL;
}

const char *reading_skip_option(const Option *option, const char *folded)
{
    const char *end = skip_text(option->text, folded);
    for (Language language = 0; !end && option->key && language < LANGUAGE_COUNT; language++) {
        const char *text = wording_find(wording_builtin(language), option->key);
        end = text ? skip_text(text, folded) : NULL;
    }
    return end;
}

int reading_whole_option(const Question *question, const char *text)
{
    g_autofree char *folded = question->options->len > 0 ? words_fold(text) : NULL;
    for (guint i = 0; i < question->options->len; i++) {
        const char *end = reading_skip_option(question_option(question, i), folded);
        if (end && !*end)
            return (int)i;
    }
    return -1;
}

guint32 reading_verbatim(const Question *question, const char *text)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    guint32 options = 0;
    for (guint i = 0; *trimmed && i < question->options->len; i++)
        options |= (guint32)g_str_equal(question_option(question, i)->text, trimmed) << i;
    return options;
}
