/* A table with a row for each submission and a column for each label. */
#pragma once

#include "grader/intake/table_reader.h"

/* Adds the sheet's submissions; false when it is not such a table. */
bool table_read(const Book *book, const Sheet *sheet, TableRows *table_rows);
