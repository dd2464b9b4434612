/* What the records of an XLS sheet say beside its cells: what is hidden, and where pictures are. */
#pragma once

#include "formats/book_builder.h"
#include "formats/spreadsheet/biff.h"

/* Starts as zeros. */
typedef struct {
    bool hidden_rows[G_MAXUINT16 + 1]; /* counted from 0 */
    int shape_row, shape_column;       /* of the last drawing's corner; the row counts from 1 */
} XlsLayout;

/* Takes in a record of any type. Columns and pictures go straight to the builder's open sheet. */
void xls_layout_read(XlsLayout *layout, int type, Biff record, BookBuilder *builder);
