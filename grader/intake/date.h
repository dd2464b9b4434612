/* Dates: those that a spreadsheet makes of labels and answers, and the times in a table of them. */
#pragma once

#include "formats/table.h"

typedef struct {
    int year, month, day; /* `year` is 0 when it is not shown */
} Date;

/* Whether a cell is a date with no time, or one that was saved as text: «03.апр», "4-Mar". */
bool date_from_cell(const Cell *cell, Date *date);

/* All that may have been typed for a spreadsheet to make this date, the likeliest first. */
GStrv date_originals(Date date);

typedef enum { DAY_FIRST, MONTH_FIRST } DateOrder;

/* The Unix time of a timestamp, taken as UTC unless it names a zone; 0 when it is not one.
 * `order` decides only what 1/2/2026 is. */
gint64 date_parse_time(const char *text, DateOrder order);
