/* Writes a document as a Word file to be filled in. */
#pragma once

#include "document/wording.h"

/* A4 pages, with `caption` as their title and footer. The same input gives the same bytes.
 *
 * A DOC_FIELD labelled "1.2" ends in a shaded line, "Answer 1.2: " and a content control tagged
 * "answer-1.2". A DOC_TITLED one is just such a line, and its own `text` is the tag.
 * A figure is given by its description. Pages break where the word processor likes. */
GBytes *doc_to_docx(const Doc *doc, const char *caption, const Wording *wording);
