/* Paragraphs and runs of WordprocessingML. Styles are named by their ids in
 * templates/docx/styles.xml. */
#pragma once

#include "document/doc.h"

/* Appends a run in a character style, or in none for NULL. Tabs and newlines keep their meaning. */
void docx_append_run(GString *out, const char *style, const char *text);

/* Appends the runs of a heading, a paragraph or a cell; nothing for NULL. */
void docx_append_runs(GString *out, const Doc *block);

/* `properties` are more elements for its w:pPr, in the schema's order. */
void docx_open_paragraph(GString *out, const char *style, const char *properties);
void docx_close_paragraph(GString *out);

/* A whole paragraph with the runs of `block`; an empty one for NULL. */
void docx_append_paragraph(GString *out, const char *style, const char *properties,
                           const Doc *block);
