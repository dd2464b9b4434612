#include "exam/answers/fraction.h"

static gint64 common_divisor(gint64 a, gint64 b)
{
    return b == 0 ? ABS(a) : common_divisor(b, a % b);
}

Fraction fraction_new(gint64 numerator, gint64 denominator)
{
    g_assert(denominator != 0);
    gint64 divisor = common_divisor(numerator, denominator) * (denominator < 0 ? -1 : 1);
    return (Fraction){numerator / divisor, denominator / divisor};
}

double fraction_to_double(Fraction fraction)
{
    return (double)fraction.numerator / (double)fraction.denominator;
}

int fraction_compare(Fraction a, Fraction b)
{
    __int128 left = (__int128)a.numerator * b.denominator;
    __int128 right = (__int128)b.numerator * a.denominator;
    return (left > right) - (left < right);
}

gint64 divide_up(gint64 dividend, gint64 divisor)
{
    return (dividend + divisor - 1) / divisor;
}

gint64 round_up(gint64 number, gint64 unit)
{
    return divide_up(number, unit) * unit;
}
