#include "formats/spreadsheet/xls_layout.h"

enum { RECORD_OBJECT = 0x5D, RECORD_COLUMNS = 0x7D, RECORD_DRAWING = 0xEC, RECORD_ROW = 0x208 };
enum { COLUMNS_HIDDEN = 1 << 0, ROW_HIDDEN = 1 << 5 };
enum { OBJECT_CHART = 5, OBJECT_TEXT_BOX = 6, OBJECT_PICTURE = 8 };

static void read_row(XlsLayout *layout, Biff *record)
{
    guint row = biff_integer(record, 2);
    biff_skip(record, 10); /* its columns and height */
    layout->hidden_rows[row] = biff_integer(record, 1) & ROW_HIDDEN;
}

static void read_columns(Biff *record, BookBuilder *builder)
{
    int first = (int)biff_integer(record, 2), last = (int)biff_integer(record, 2);
    biff_skip(record, 4); /* their width and style */
    if (biff_integer(record, 1) & COLUMNS_HIDDEN)
        book_builder_hide_columns(builder, first, last - first + 1);
}

static void read_corner(XlsLayout *layout, Biff *record)
{
    biff_skip(record, 2); /* flags */
    layout->shape_column = (int)biff_integer(record, 2);
    biff_skip(record, 2); /* the offset in that column */
    layout->shape_row = (int)biff_integer(record, 2) + 1;
}

/* Since Excel 97 a drawing comes before each object. Only its anchor is needed. */
static void read_drawing(XlsLayout *layout, Biff *record)
{
    static const guint8 header[] = {0, 0, 0x10, 0xF0, 18, 0, 0, 0};
    const guint8 *start = record->data + record->at;
    const guint8 *anchor = memmem(start, record->end - record->at, header, sizeof header);
    if (!anchor)
        return;
    biff_skip(record, anchor - start + sizeof header);
    read_corner(layout, record);
}

static void read_object(XlsLayout *layout, Biff *record, BookBuilder *builder)
{
    biff_skip(record, 4);
    guint kind = biff_integer(record, 2);
    if (record->code_page) { /* Excel 95 */
        biff_skip(record, 2);
        read_corner(layout, record);
    }
    if (kind == OBJECT_CHART || kind == OBJECT_TEXT_BOX || kind == OBJECT_PICTURE)
        book_builder_picture(builder, layout->shape_row, layout->shape_column);
}

void xls_layout_read(XlsLayout *layout, int type, Biff record, BookBuilder *builder)
{
    if (type == RECORD_ROW)
        read_row(layout, &record);
    else if (type == RECORD_COLUMNS)
        read_columns(&record, builder);
    else if (type == RECORD_DRAWING)
        read_drawing(layout, &record);
    else if (type == RECORD_OBJECT)
        read_object(layout, &record, builder);
}
