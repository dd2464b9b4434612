/* A number of either sign, right when it lies within the key's margin, as in Moodle. */
#include "exam/answers/number.h"

#include <math.h>

#include "base/regex.h"
#include "exam/answers/reading.h"

static bool parse(const Question *question, const char *text, Value *value, Message **why)
{
    /* A dash with a space after it only leads into the answer. */
    bool is_negative = g_regex_match(REGEX("^ *-(?=[.,]?[0-9])"), text, 0, NULL);
    if (!answer_decimal.parse(question, is_negative ? strchr(text, '-') + 1 : text, value, why))
        return false;
    if (is_negative)
        value->number.numerator = -value->number.numerator;
    return true;
}

static double score(const Question *question G_GNUC_UNUSED, const Value *given, const Value *key)
{
    static const double HAIR = 1e-14; /* keeps the ends of a range inside it */
    double middle = fraction_to_double(key->number);
    double distance = fabs(fraction_to_double(given->number) - middle);
    return distance <= key->margin + HAIR * (fabs(middle) + key->margin) ? 1 - key->forfeit : 0;
}

char *number_in_full(double number, const Wording *wording)
{
    enum { SIGNIFICANT_DIGITS = 15 };
    int whole_digits = number == 0 ? 1 : (int)floor(log10(fabs(number))) + 1;
    return wording_number(wording, number,
                          CLAMP(SIGNIFICANT_DIGITS - whole_digits, 0, VALUE_MAX_DECIMALS));
}

static char *print(const Question *question G_GNUC_UNUSED, const Value *value,
                   const Wording *wording)
{
    return number_in_full(fraction_to_double(value->number), wording);
}

static char *describe(const Question *question, const Value *value, const Wording *wording)
{
    g_autofree char *number = print(question, value, wording);
    g_autofree char *margin = value->margin > 0 ? number_in_full(value->margin, wording) : NULL;
    return WORDING_TEXT(wording, "theory.accepted", ARG("answer", number), ARG("margin", margin),
                        ARG("percent", value->forfeit > 0 ? 100 * (1 - value->forfeit) : 0));
}

static Value wrong(const Question *question G_GNUC_UNUSED, const Value *key)
{
    return value_integer((gint64)(fraction_to_double(key->number) + key->margin) + 7);
}

static bool follows(const Question *question, const char *folded, const Value *value)
{
    return answer_decimal.follows(question, folded, value);
}

const AnswerType answer_number = {
    .name = "number",
    .parse = parse,
    .score = score,
    .print = print,
    .wrong = wrong,
    .follows = follows,
    .describe = describe,
};
