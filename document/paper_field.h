/* The places for answers in the Word paper that document/docx/doc_docx.h writes.
 *
 * LibreOffice drops a content control's tag and makes ordinary text of its placeholder. So a
 * bookmark before each control repeats the tag, and the placeholder is known by its words. */
#pragma once

#include <glib.h>

/* The bookmark's name is this and the tag. The underscore keeps it out of Word's lists. */
#define PAPER_FIELD_BOOKMARK "_field_"

/* Wording keys, which also name the placeholders in the file's glossary. */
#define PAPER_ANSWER_PLACEHOLDER "paper.answer-placeholder"
#define PAPER_FIELD_PLACEHOLDER "paper.field-placeholder"

/* The tag in a bookmark's name; "" for any other bookmark. */
const char *paper_field_tag(const char *bookmark);

/* Removes the placeholder, in any language, from a field that starts at `start`. */
void paper_field_drop_placeholder(GString *text, size_t start);
