/* The workbooks of Excel 95 to 2003. FreeXL is not used: a damaged file makes it overrun its
 * buffers, and it gives neither the values of formulas nor the formats of numbers. */
#pragma once

#include "formats/book_builder.h"

bool xls_read(GBytes *bytes, BookBuilder *builder, GError **error);

/* The same from the stream of records that such a file holds. */
bool xls_read_records(GBytes *records, BookBuilder *builder, GError **error);
