/* Any web page: the text that a student typed into Moodle, or what an office program saved. */
#pragma once

#include "formats/book_builder.h"

/* Whether a text starts with markup: a page or a piece of one, or else XML or a web archive. */
bool html_is_markup(const char *text);

/* `page` is UTF-8. Its paragraphs and tables become rows, as a document's do. Markup that is no
 * page is refused. */
bool html_read(const char *page, BookBuilder *builder, GError **error);
