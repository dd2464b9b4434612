/* A workbook's strings. Each is made of runs, and a run may leave its look to the cell. */
#pragma once

#include "formats/book_builder.h"
#include "formats/spreadsheet/cell_number.h"
#include "formats/text_style.h"

/* What Excel's numbered styles say of a cell. */
typedef struct {
    NumberFormat format;
    TextStyle text;
} CellStyle;

typedef struct RichTexts RichTexts;

/* The builder keeps the texts, within its limit. */
RichTexts *rich_texts_new(BookBuilder *builder);
void rich_texts_free(RichTexts *texts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RichTexts, rich_texts_free)

void rich_texts_add_run(RichTexts *texts, TextStyle style, const char *text);

/* Ends a string of the runs added since the last, and returns its index. */
guint rich_texts_end(RichTexts *texts);

/* The cells below borrow their text from `texts` until the next is made. */

/* A string in a cell of that style; a lost cell if there is no such string. */
Cell rich_texts_cell(RichTexts *texts, guint64 index, TextStyle style);

/* Any other cell in a style. A number that is struck out or hidden is a number no longer. */
Cell rich_texts_restyle(RichTexts *texts, Cell cell, TextStyle style);
