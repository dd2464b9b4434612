/* The layout of a template, a small relative of Markdown:
 *
 *   # Title   ## Section   ### Inside a section
 *   - an item   1. a numbered item   > small print
 *   | a | b |   and under a header row   |---|---|   and in a cell   \|
 *   ``` above and below a listing
 *   ![caption](name)   a picture that has been offered, on a line of its own
 *   **bold**   `code`
 *
 * An empty line ends a paragraph. Values are not in the text that is parsed, only marks that stand
 * for them, so nothing that a user wrote is ever read as markup.
 */
#pragma once

#include "document/doc.h"

typedef struct Markup Markup;

Markup *markup_new(void);
void markup_free(Markup *markup);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Markup, markup_free)

/* Where the template's own text goes. It must be UTF-8. */
GString *markup_source(Markup *markup);

/* Adds a mark for a value to the source. The caller appends the value's text to what is returned.
 * A document goes in where its mark has a line to itself. */
GString *markup_put_text(Markup *markup);
GString *markup_put_number(Markup *markup); /* in code, its comma becomes a point */
void markup_put_doc(Markup *markup, const Doc *doc);

/* Lets the source show `file`, which has passed picture_check(), as `name`. Both are borrowed.
 * A line that names any other picture is ordinary text, so markup never reaches for a file. */
void markup_offer_picture(Markup *markup, const char *name, GBytes *file);

/* Appends the blocks of the source to `parent`. */
void markup_build(Markup *markup, Doc *parent);
