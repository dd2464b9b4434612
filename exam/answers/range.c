/* One of several ranges of percent, given by its two ends or by a percentage within it. */
#include <math.h>

#include "exam/answers/answer.h"
#include "exam/answers/arithmetic.h"
#include "exam/answers/reading.h"

static bool is_end(const char *word, gint64 end)
{
    g_autofree char *digits = g_strdup_printf("%" G_GINT64_FORMAT, end);
    return strcmp(word, digits) == 0;
}

/* Whether the words are two numbers with nothing but the words of a range around them. */
static bool find_ends(char *const *words, const char *ends[2])
{
    int found = 0;
    for (int count; *words; words += count) {
        count = 1;
        if (found < 2 && words_is_number(*words))
            ends[found++] = *words;
        else if (!(count = reading_filler(words, "answer.range-words")))
            return false;
    }
    return found == 2;
}

static bool read_ends(const Question *question, const char *ends[2], Value *value, Message **why)
{
    for (guint i = 0; i < question->options->len; i++) {
        const Option *option = question_option(question, i);
        if (is_end(ends[0], option->low) && is_end(ends[1], option->high)) {
            *value = value_choices(1U << i);
            return true;
        }
    }
    return UNREADABLE(why, "answer.no-such-range");
}

static bool read_percentage(const Question *question, const char *text, Value *value, Message **why)
{
    Value percent;
    if (!answer_percentage.parse(question, text, &percent, why))
        return false;
    Fraction number = percent.number;
    gint64 whole = (2 * number.numerator + number.denominator) / (2 * number.denominator);
    for (guint i = 0; i < question->options->len; i++) {
        const Option *option = question_option(question, i);
        if (whole >= option->low && whole <= option->high) {
            *value = value_choices(1U << i);
            return true;
        }
    }
    return UNREADABLE(why, "answer.no-such-range");
}

/* A bare 4 more likely means the fourth range than 4%. A bare 1 is 100%, as everywhere. */
static bool may_count_options(const Question *question, char *const *words)
{
    return words[0] && !words[1] &&
           g_ascii_string_to_unsigned(words[0], 10, 2, MAX(question->options->len, 2), NULL, NULL);
}

static bool parse(const Question *question, const char *text, Value *value, Message **why)
{
    int option = reading_whole_option(question, text);
    if (option >= 0) {
        *value = value_choices(1U << option);
        return true;
    }

    g_auto(GStrv) words = reading_words(question, text, WORDS_DECIMALS, why);
    if (!words)
        return false;
    if (may_count_options(question, words))
        return UNREADABLE(why, "answer.not-numbered");
    const char *ends[2] = {0};
    return find_ends(words, ends) ? read_ends(question, ends, value, why)
                                  : read_percentage(question, text, value, why);
}

static bool follows(const Question *question, const char *folded, const Value *value)
{
    const Option *option = question_option(question, g_bit_nth_lsf(value->choices, -1));
    double whole = round(arithmetic_percent(folded));
    return whole >= (double)option->low && whole <= (double)option->high;
}

static double score(const Question *question, const Value *given, const Value *key)
{
    return answer_choice.score(question, given, key);
}

static char *print(const Question *question, const Value *value,
                   const Wording *wording G_GNUC_UNUSED)
{
    int first = g_bit_nth_lsf(value->choices, -1);
    return g_strdup(first < 0 ? "" : question_option(question, first)->text);
}

static Value wrong(const Question *question, const Value *key)
{
    return answer_choice.wrong(question, key);
}

const AnswerType answer_range = {
    .name = "range",
    .parse = parse,
    .score = score,
    .print = print,
    .wrong = wrong,
    .follows = follows,
};
