/* Arithmetic as people write it: «итого: ceil(200 000 / 128) x 128 нитей».
 *
 * The text becomes a row of signs, with N for a number and a letter for a function: "C(N/N)*N".
 * Other words are names and units, and are left out. So is what precedes the first operand. The row
 * is then worked out by recursive descent. A fault gives NAN, which every operation passes on. */
#include "exam/answers/arithmetic.h"

#include <math.h>

#include "base/regex.h"
#include "exam/answers/reading.h"

enum { MAX_SIGNS = 200 };

typedef struct {
    char signs[MAX_SIGNS + 1];
    double numbers[MAX_SIGNS]; /* at the places of the Ns */
    int at;
} SignRow;

/* A sign for each line of the list "answer.operations". */
static const char OPERATIONS[] = "*/CFLGD";

static double number_of(const char *word)
{
    g_autoptr(GString) digits = g_string_new(word);
    g_string_replace(digits, " ", "", 0);
    return g_ascii_strtod(g_strdelimit(digits->str, ",", '.'), NULL);
}

/* The signs that a word or a mark stands for, perhaps in `buffer`. */
static const char *signs_of(char *word, char buffer[2])
{
    static const char *const marks[][2] = {
        {"*", "*"}, {"×", "*"}, {"·", "*"}, {"⋅", "*"}, {"∙", "*"},  {"/", "/"}, {":", "/"},
        {"÷", "/"}, {"+", "+"}, {"-", "-"}, {"^", "^"}, {"%", "%"},  {"(", "("}, {")", ")"},
        {"[", "("}, {"]", ")"}, {"{", "("}, {"}", ")"}, {"⌈", "C("}, {"⌉", ")"}, {"⌊", "F("},
        {"⌋", ")"}, {",", ","}, {";", ","}, {".", ""},  {"_", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        if (g_str_equal(word, marks[i][0]))
            return marks[i][1];
    if (words_is_number(word))
        return "N";
    int line = 0;
    if (!words_match_line((char *[]){word, NULL}, "answer.operations", &line))
        return words_has_letter(word) ? "" : "?";
    buffer[0] = OPERATIONS[line];
    return buffer;
}

/* A comma is no decimal mark in "8,6,12", a unit may hold a slash, and the colon of "12: 12*32" is
 * no division. */
static bool read_row(const char *folded, SignRow *row)
{
    const GRegex *token =
        REGEX("(?<![0-9],)(?:[1-9][0-9]{0,2}(?: [0-9]{3}(?![0-9]))+|[0-9]+)"
              "(?:[.,][0-9]+(?!,?[0-9]))?|[0-9]+|\\p{L}+(?:/\\p{L}+)*|(?<! ): |[^ ]");
    g_autoptr(GMatchInfo) match = NULL;
    int count = 0;
    for (g_regex_match(token, folded, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *word = g_match_info_fetch(match, 0);
        char buffer[2] = {0};
        for (const char *sign = signs_of(word, buffer); *sign; sign++) {
            if (count == MAX_SIGNS)
                return false;
            row->numbers[count] = *sign == 'N' ? number_of(word) : 0;
            row->signs[count++] = *sign;
        }
    }
    row->at = (int)strcspn(row->signs, "N(CFLGD");
    return true;
}

static bool take(SignRow *row, char sign)
{
    bool found = row->signs[row->at] == sign;
    row->at += found;
    return found;
}

static double sum(SignRow *row);

static double least(double a, double b)
{
    return a < b || isnan(a) ? a : b;
}

static double greatest(double a, double b)
{
    return -least(-a, -b);
}

static double common_divisor(double a, double b)
{
    return b > 0 ? common_divisor(b, fmod(a, b)) : a + b;
}

/* What stands in brackets: one expression, or a list for `combine`. The text may end before the
 * brackets close, as the first link of "(48/64 = 75%)" does. */
static double bracket(SignRow *row, double (*combine)(double, double))
{
    double value = take(row, '(') ? sum(row) : NAN;
    while (combine && take(row, ','))
        value = combine(value, sum(row));
    return take(row, ')') || !row->signs[row->at] ? value : NAN;
}

static double operand(SignRow *row)
{
    if (take(row, 'N'))
        return row->numbers[row->at - 1];
    if (take(row, 'C'))
        return ceil(bracket(row, NULL));
    if (take(row, 'F'))
        return floor(bracket(row, NULL));
    if (take(row, 'L'))
        return bracket(row, least);
    if (take(row, 'G'))
        return bracket(row, greatest);
    return bracket(row, take(row, 'D') ? common_divisor : NULL);
}

static double factor(SignRow *row)
{
    double value = operand(row);
    if (take(row, '^'))
        value = pow(value, operand(row));
    return take(row, '%') ? value / 100 : value;
}

static double product(SignRow *row)
{
    double value = factor(row);
    for (bool times; (times = take(row, '*')) || take(row, '/');)
        value = times ? value * factor(row) : value / factor(row);
    return value;
}

static double sum(SignRow *row)
{
    double value = product(row);
    for (bool plus; (plus = take(row, '+')) || take(row, '-');)
        value += plus ? product(row) : -product(row);
    return value;
}

double arithmetic_value(const char *folded)
{
    SignRow row = {0};
    double value = read_row(folded, &row) ? sum(&row) : NAN;
    return row.signs[row.at] ? NAN : value;
}

double arithmetic_percent(const char *folded)
{
    double value = arithmetic_value(folded);
    return value <= 1 ? 100 * value : value;
}
