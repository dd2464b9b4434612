#pragma once

#include "formats/book_builder.h"
#include "formats/pdf/pdf_piece.h"

/* Makes a book's rows of a document's lines, which formats/pdf/pdf_lines.h gives. */
void pdf_lay_out(const GPtrArray *lines, BookBuilder *builder);
