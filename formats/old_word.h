/* DOC and RTF, which LibreOffice turns into DOCX. Lighter converters lose what decides a mark:
 * equations, and which text is struck out. */
#pragma once

#include "formats/table.h"

/* `format` is BOOK_DOC or BOOK_RTF. */
GBytes *old_word_to_docx(GBytes *bytes, BookFormat format, GError **error);
