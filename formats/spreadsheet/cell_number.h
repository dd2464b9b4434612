/* A spreadsheet keeps numbers, percentages and dates alike as doubles, and tells them by format. */
#pragma once

#include "formats/table.h"

typedef struct {
    /* The unseen one is ";;;", which shows nothing at all. */
    enum { NUMBER_PLAIN, NUMBER_PERCENT, NUMBER_DATE, NUMBER_DATE_1904, NUMBER_UNSEEN } kind;
    int digits; /* a whole number is padded with zeros to so many */
} NumberFormat;

/* From one of Excel's codes, such as "0.0%" or "dd.mm.yyyy", or from the number of its own one. */
NumberFormat number_format_parse(const char *code);
NumberFormat number_format_builtin(int id);

/* Each of these writes the cell's text to `text`, which the cell borrows. */

/* A time of day with no date is the text "10:23:00". */
Cell cell_from_number(double value, NumberFormat format, GString *text);

/* The same from a number as XML has it; a lost cell if it is not one. */
Cell cell_from_digits(const char *digits, NumberFormat format, GString *text);

/* From "2026-01-31", with or without a time after a "T" or a space; a lost cell if it is not. */
Cell cell_from_iso_date(const char *iso, GString *text);
