/* Plain text and CSV, which cannot be told apart: every line is given both whole and as cells. */
#pragma once

#include "formats/book_builder.h"

/* `text` is UTF-8 with "\n" line ends. The delimiter is a tab, a semicolon or a comma, or what a
 * first line "sep=;" names. A quote that does not enclose a whole cell is an ordinary character. */
void csv_read(const char *text, BookBuilder *builder);
