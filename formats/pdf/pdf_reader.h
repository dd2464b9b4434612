/* The text of a PDF, through poppler's pdftohtml, as the rows that its document would give. */
#pragma once

#include "formats/book_builder.h"

/* Fails when there is no text. */
bool pdf_read(GBytes *bytes, BookBuilder *builder, GError **error);

/* The same from what `pdftohtml -xml` wrote. */
bool pdf_read_listing(const char *listing, BookBuilder *builder, GError **error);
