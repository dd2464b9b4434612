/* A document's paragraphs and tables, in order, as the rows of one sheet.
 *
 * A paragraph gives a row for each of its lines, with cells between its tabs. So does a table's row
 * of one cell, which is only a frame. A paragraph inside another, as in a text box, follows it. */
#pragma once

#include "formats/book_builder.h"
#include "formats/text_style.h"

typedef struct Flow Flow;

Flow *flow_new(BookBuilder *builder);
void flow_free(Flow *flow);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Flow, flow_free)

void flow_open_paragraph(Flow *flow);
void flow_close_paragraph(Flow *flow);

void flow_put(Flow *flow, TextStyle style, const char *text, size_t length);

/* Text that must not run into a digit on either side, such as an equation. */
void flow_put_apart(Flow *flow, TextStyle style, const char *text);

/* PICTURE_MARK, and a warning. Outside a paragraph it makes one. */
void flow_put_picture(Flow *flow, TextStyle style);

/* The page of the rows that follow. */
void flow_set_page(Flow *flow, int page);

/* A form field starts here. A row takes the tag of its first; "" is none. */
void flow_put_field(Flow *flow, const char *tag);

/* Where the open paragraph's text goes; add to it with cell_text_append(). */
GString *flow_text(Flow *flow);

void flow_open_row(Flow *flow);
void flow_close_cell(Flow *flow, int columns_spanned);
void flow_close_row(Flow *flow);
