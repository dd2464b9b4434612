/* A web page whose tags are all closed, as a browser's editor writes them. Moodle saves the text
 * that a student typed into an assignment so. */
#pragma once

#include "formats/book_builder.h"

/* `page` is UTF-8. Its paragraphs and tables become rows, as a document's do. */
bool html_read(const char *page, BookBuilder *builder, GError **error);
