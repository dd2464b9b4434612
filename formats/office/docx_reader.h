/* Word's documents since 2007, as formats/flow.h lays them out.
 *
 * Deleted and hidden text is left out, and so are placeholders; list numbers are put in. What is
 * not on one line is written so that it cannot be taken for another number: "3/4", "2^10". */
#pragma once

#include "formats/book_builder.h"
#include "formats/office/package.h"

bool docx_read(const Package *package, BookBuilder *builder, GError **error);
