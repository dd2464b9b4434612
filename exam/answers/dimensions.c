/* Up to three whole numbers, such as the size of a grid. Those left out are 1. */
#include <math.h>

#include "base/regex.h"
#include "exam/answers/answer.h"
#include "exam/answers/arithmetic.h"
#include "exam/answers/reading.h"

enum { AXES = 3 };

/* -1 when the first word is not the name of an axis. */
static int named_axis(char *const *words)
{
    int axis = -1;
    return words_match_line(words, "answer.axes", &axis) ? axis : -1;
}

static bool read_words(char *const *words, bool by_name, Value *value, Message **why)
{
    gint64 size[AXES] = {1, 1, 1};
    unsigned given = 0;
    int axis = by_name ? -1 : 0;
    for (int count; *words; words += count) {
        count = 1;
        if (words_is_number(*words)) {
            Value number;
            if (axis < 0 || axis >= AXES || given >> axis & 1)
                return UNREADABLE(why, "answer.not-dimensions");
            if (!reading_number(*words, &number, why))
                return false;
            size[axis] = number.number.numerator;
            given |= 1U << axis;
            axis = by_name ? -1 : axis + 1;
        } else if (by_name && named_axis(words) >= 0) {
            axis = named_axis(words);
        } else if (!g_str_equal(*words, by_name ? "=" : "*")) {
            count = reading_filler(words, "answer.dimension-words");
            if (count == 0)
                return UNREADABLE(why, "answer.unknown-word", ARG("word", *words));
        }
    }
    *value = value_dimensions(size);
    return given != 0 || UNREADABLE(why, "answer.no-number");
}

/* "63 125" and "1,563" may be one number or two, and "7,0" may be 7. A grid of 1 by 563 is too odd
 * to doubt "1 563". */
static bool may_be_one_number(const char *folded)
{
    return g_regex_match(REGEX("^(([2-9]|\\d{2,3}) [1-9]\\d\\d|1[.,]\\d{3}|\\d+[.,]0\\d*)$"),
                         folded, 0, NULL);
}

/* Sizes are joined in one way throughout, by commas, spaces or a sign of multiplication. Any other
 * number explains them: "3x2, всего 6", "(3, 2) 6", «1563 блока по 128». */
static bool is_one_list(const char *folded)
{
    const GRegex *list = REGEX("^(?:dim ?3|[^0-9])*+[0-9]+(?:"
                               "(?:[ ,.;]+[0-9]+)*|"
                               "(?: [0-9]{3})*(?: ?(?:[xх×*]|на|by) ?[0-9]+(?: [0-9]{3})*)+"
                               ")[^0-9]*$");
    return g_regex_match(list, folded, 0, NULL);
}

static bool parse(const Question *question, const char *text, Value *value, Message **why)
{
    g_autofree char *folded = words_fold(text);
    if (may_be_one_number(folded))
        return UNREADABLE(why, "answer.one-or-two", ARG("word", folded));

    bool by_name = reading_names_axes(folded);
    g_auto(GStrv) words = reading_words(question, folded, WORDS_WHOLE_NUMBERS, why);
    if (!words || !read_words(words, by_name, value, why))
        return false;
    return by_name || is_one_list(folded) || UNREADABLE(why, "answer.not-dimensions");
}

/* Working gives one size, by a division. A mere product is itself an answer: "3x2 = 6". */
static bool follows(const Question *question G_GNUC_UNUSED, const char *folded, const Value *value)
{
    const gint64 *size = value->dimensions;
    bool is_product = g_regex_match(REGEX("^[^/]*[xх×*·] ?[0-9][^/]*$"), folded, 0, NULL);
    return !is_product && size[1] == 1 && size[2] == 1 &&
           fabs(arithmetic_value(folded) - (double)size[0]) < 1;
}

static double score(const Question *question G_GNUC_UNUSED, const Value *given, const Value *key)
{
    return value_equal(given, key);
}

static char *print(const Question *question G_GNUC_UNUSED, const Value *value,
                   const Wording *wording G_GNUC_UNUSED)
{
    int count = AXES;
    while (count > 1 && value->dimensions[count - 1] == 1)
        count--;
    GString *text = g_string_new(NULL);
    for (int axis = 0; axis < count; axis++)
        g_string_append_printf(text, "%s%" G_GINT64_FORMAT, axis ? "x" : "",
                               value->dimensions[axis]);
    return g_string_free(text, FALSE);
}

static Value wrong(const Question *question G_GNUC_UNUSED, const Value *key)
{
    Value value = *key;
    value.dimensions[0]++;
    return value;
}

const AnswerType answer_dimensions = {
    .name = "dimensions",
    .parse = parse,
    .score = score,
    .print = print,
    .wrong = wrong,
    .follows = follows,
    .owns_equals_signs = reading_names_axes,
};
