/* What floats over a sheet of an XLSX workbook: pictures, charts, text boxes and equations. */
#pragma once

#include "formats/book_builder.h"
#include "formats/office/package.h"

/* Tells the builder's open sheet where they stand. `parts_read` is a set of names in lower case;
 * a drawing that is in it is not read again. */
bool xlsx_pictures_read(const Package *package, const char *sheet_part, GHashTable *parts_read,
                        BookBuilder *builder, GError **error);
