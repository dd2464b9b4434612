#pragma once

#include "formats/pdf/pdf_piece.h"

/* Joins one page's pieces, given in the order they are drawn in, and adds the results to `lines`.
 * Each is a line of a paragraph or of a table's cell. `pictures` stand in no order. Empties both.
 */
void pdf_join_lines(GPtrArray *pieces, GPtrArray *pictures, GPtrArray *lines);
