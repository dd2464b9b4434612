/* What the reader of a table of many students makes of a sheet. */
#pragma once

#include "grader/intake/submission.h"

typedef struct {
    GPtrArray *submissions, *warnings;
    GArray *rest; /* of Row: those that are no part of the table, and may be somebody's text */
} TableRows;

/* False when the sheet is not its kind of table. */
typedef bool (*TableReader)(const Book *book, const Sheet *sheet, TableRows *table_rows);
