#include "exam/answers/fraction.h"

#include "tests/support/test.h"

static const struct {
    gint64 numerator, denominator;
    Fraction lowest;
} fractions[] = {{48, 64, {3, 4}}, {0, 7, {0, 1}}, {6, -4, {-3, 2}}, {-6, -4, {3, 2}}};

TEST_ROWS(lowest_terms_with_the_sign_above, G_N_ELEMENTS(fractions))
{
    Fraction fraction = fraction_new(fractions[row].numerator, fractions[row].denominator);
    ck_assert_int_eq(fraction.numerator, fractions[row].lowest.numerator);
    ck_assert_int_eq(fraction.denominator, fractions[row].lowest.denominator);
}

TEST(comparing_is_exact_where_doubles_are_equal)
{
    Fraction less = {G_MAXINT64 - 2, G_MAXINT64 - 1}, more = {G_MAXINT64 - 1, G_MAXINT64};
    ck_assert_double_eq(fraction_to_double(less), fraction_to_double(more));
    ck_assert_int_lt(fraction_compare(less, more), 0);
    ck_assert_int_gt(fraction_compare(more, less), 0);
    ck_assert_int_eq(fraction_compare(more, more), 0);
}

TEST(rounding_up)
{
    ck_assert_int_eq(divide_up(0, 32), 0);
    ck_assert_int_eq(divide_up(64, 32), 2);
    ck_assert_int_eq(divide_up(65, 32), 3);
    ck_assert_int_eq(round_up(256, 256), 256);
    ck_assert_int_eq(round_up(257, 256), 512);
}
