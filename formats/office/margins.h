/* The headers and footers of a document's pages, where a student may sign. */
#pragma once

#include "formats/book_builder.h"
#include "formats/office/package.h"

/* Adds the paragraphs of a DOCX or ODT part to the book's margins. A part that is missing or
 * damaged adds nothing: no answer is lost with it. */
void margins_read(const Package *package, const char *part, BookBuilder *builder);
