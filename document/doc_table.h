/* What every writer needs to know about a DOC_TABLE. */
#pragma once

#include "document/doc.h"

/* The number of cells in its longest row. */
int doc_table_columns(const Doc *table);

/* For each column, whether it holds only numbers below its header. The caller frees the array. */
bool *doc_table_numeric_columns(const Doc *table);

/* How narrow it can be with no word broken: the sum of its columns' longest words. */
int doc_table_least_characters(const Doc *table);

/* How many values each band of a folded table gets when `room` of them fit: all of them, or else a
 * power of two, so that a warp is cut into equal parts. At least 1. */
int doc_table_band(const Doc *table, int room);

/* The cell of a row in a column, from 0; NULL when the row is shorter. */
const Doc *doc_row_cell(const Doc *row, int column);

/* The characters in the runs of a cell or a paragraph. */
int doc_characters(const Doc *block);
int doc_longest_word(const Doc *cell); /* in characters */
