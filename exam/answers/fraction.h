/* Exact numbers, so that whether 66,67 is two thirds never depends on binary rounding. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* In lowest terms, with a positive denominator. */
typedef struct {
    gint64 numerator, denominator;
} Fraction;

Fraction fraction_new(gint64 numerator, gint64 denominator);
double fraction_to_double(Fraction fraction);

/* Negative, zero or positive, as strcmp(). */
int fraction_compare(Fraction a, Fraction b);

/* For a dividend that is not negative and a positive divisor. */
gint64 divide_up(gint64 dividend, gint64 divisor);
gint64 round_up(gint64 number, gint64 unit);
