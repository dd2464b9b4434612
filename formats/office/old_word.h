/* DOC and RTF, which LibreOffice turns into DOCX. Lighter converters lose what decides a mark:
 * equations, and which text is struck out. LibreOffice too drops some equations without a word,
 * so those are looked for in the original and given a PICTURE_MARK. */
#pragma once

#include "formats/book_builder.h"

bool old_word_read_doc(GBytes *bytes, BookBuilder *builder, GError **error);
bool old_word_read_rtf(GBytes *bytes, BookBuilder *builder, GError **error);
