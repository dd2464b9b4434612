/* A table with a row for each answer: who gave it, its label and its text. */
#pragma once

#include "grader/intake/table_reader.h"

/* Adds the sheet's submissions; false when it is not such a table. */
bool long_table_read(const Book *book, const Sheet *sheet, TableRows *table_rows);
