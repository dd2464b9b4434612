/* How a spreadsheet names a cell: "AB12". */
#pragma once

/* Its column from 0, or `fallback` if it names none. One that is far past LIMIT_COLUMNS comes out
 * nearer, but still past it. */
int cell_reference_column(const char *reference, int fallback);
