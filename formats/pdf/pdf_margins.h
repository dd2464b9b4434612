#pragma once

#include "formats/book_builder.h"
#include "formats/pdf/pdf_piece.h"

/* Moves the running headers, footers and page numbers among a document's pieces, which are in the
 * order they are drawn in, to the book's margins. `pages` has an array of pieces for each page. */
void pdf_take_margins(GPtrArray *pages, BookBuilder *builder);
