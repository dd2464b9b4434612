/* The fonts are on the reader's machine, so a column's width is estimated from the characters in
 * its longest cell. A plain table that comes out wider than the page has its widest columns cut
 * down, and their text wraps. A folded one is cut into bands, each a table of its own:
 *
 *   Thread  0  1 ... 31          Thread  0  1 ... 15
 *   Word   75 60 ... 510   ->    Word   75 60 ... 76
 *
 *                                Thread  16  17 ... 31
 *                                Word   165 196 ... 510
 *
 * Lengths are in twips, 20 to a point. */
#include "document/docx/docx_table.h"

#include "document/doc_table.h"
#include "document/docx/docx_text.h"

enum {
    TEXT_TWIPS = 9638, /* A4 less two margins of 2 cm */
    LETTER_TWIPS = 116,
    DIGIT_TWIPS = 102,
    PADDING_TWIPS = 240,      /* both sides of a cell, with some to spare */
    BAND_PADDING_TWIPS = 70,  /* the same for a value in a band */
    ROOMY_PADDING_TWIPS = 360 /* what that grows to where there is room */
};

/* The columns that go into one w:tbl. */
typedef struct {
    int source; /* its number in the DOC_TABLE */
    int twips;
    const char *alignment; /* a w:jc element, or "" */
} DocxColumn;

static int text_twips(const Doc *cell)
{
    int digits = 0;
    DOC_FOREACH (run, cell)
        for (const char *at = run->text; *at; at++)
            digits += g_ascii_isdigit(*at);
    return digits * DIGIT_TWIPS + (doc_characters(cell) - digits) * LETTER_TWIPS;
}

static int widest_cell(const Doc *table, int column)
{
    int most = DIGIT_TWIPS;
    DOC_FOREACH (row, table) {
        const Doc *cell = doc_row_cell(row, column);
        int twips = cell ? text_twips(cell) : 0;
        most = MAX(most, twips);
    }
    return most;
}

static void append_cell(GString *out, const Doc *cell, const DocxColumn *column, bool is_title)
{
    g_string_append_printf(out, "<w:tc><w:tcPr><w:tcW w:w=\"%d\" w:type=\"dxa\"/>", column->twips);
    if (is_title)
        g_string_append(out, "<w:shd w:val=\"clear\" w:color=\"auto\" w:fill=\"EFEFEF\"/>");
    g_string_append(out, "</w:tcPr>");
    docx_append_paragraph(out, is_title ? "TableTitle" : "TableText", column->alignment, cell);
    g_string_append(out, "</w:tc>");
}

static void append_columns(GString *out, const Doc *table, const DocxColumn *columns, int count)
{
    bool folded = table->style & DOC_FOLDED;
    int total = 0;
    for (int i = 0; i < count; i++)
        total += columns[i].twips;
    g_string_append_printf(out,
                           "<w:tbl><w:tblPr><w:tblStyle w:val=\"%s\"/>"
                           "<w:tblW w:w=\"%d\" w:type=\"dxa\"/><w:tblLayout w:type=\"fixed\"/>"
                           "</w:tblPr><w:tblGrid>",
                           folded ? "Band" : "TableGrid", total);
    for (int i = 0; i < count; i++)
        g_string_append_printf(out, "<w:gridCol w:w=\"%d\"/>", columns[i].twips);
    g_string_append(out, "</w:tblGrid>\n");

    DOC_FOREACH (row, table) {
        bool heads = folded ? row == table->first && row->next : row->style & DOC_HEADER;
        g_string_append(out, "<w:tr><w:trPr><w:cantSplit/>");
        g_string_append(out, heads ? "<w:tblHeader/></w:trPr>" : "</w:trPr>");
        for (int i = 0; i < count; i++)
            append_cell(out, doc_row_cell(row, columns[i].source), &columns[i],
                        heads || (folded && i == 0));
        g_string_append(out, "</w:tr>\n");
    }
    g_string_append(out, "</w:tbl>\n");
    /* Word would join two tables that have no paragraph between them. */
    docx_append_paragraph(out, "TableGap", "", NULL);
}

/* Cuts the widest columns down to one width, so that all fit. */
static void fit_to_page(DocxColumn *columns, int count)
{
    int low = 1, high = TEXT_TWIPS;
    while (low < high) {
        int limit = (low + high + 1) / 2;
        gint64 total = 0;
        for (int i = 0; i < count; i++)
            total += MIN(columns[i].twips, limit);
        if (total <= TEXT_TWIPS)
            low = limit;
        else
            high = limit - 1;
    }
    for (int i = 0; i < count; i++)
        columns[i].twips = MIN(columns[i].twips, low);
}

static void append_plain(GString *out, const Doc *table, int count)
{
    g_autofree bool *numeric = doc_table_numeric_columns(table);
    g_autofree DocxColumn *columns = g_new(DocxColumn, count);
    for (int i = 0; i < count; i++)
        columns[i] = (DocxColumn){.source = i,
                                  .twips = widest_cell(table, i) + PADDING_TWIPS,
                                  .alignment = numeric[i] ? "<w:jc w:val=\"right\"/>" : ""};
    fit_to_page(columns, count);
    append_columns(out, table, columns, count);
}

static void append_folded(GString *out, const Doc *table, int count)
{
    int title = widest_cell(table, 0) + PADDING_TWIPS, value = 0;
    title = MIN(title, TEXT_TWIPS / 3);
    for (int i = 1; i < count; i++) {
        int twips = widest_cell(table, i);
        value = MAX(value, twips);
    }
    int room = TEXT_TWIPS - title;
    int band = doc_table_band(table, room / (value + BAND_PADDING_TWIPS));
    int value_twips = MIN(room / band, value + ROOMY_PADDING_TWIPS);

    const char *centred = "<w:jc w:val=\"center\"/>";
    g_autofree DocxColumn *columns = g_new(DocxColumn, band + 1);
    columns[0] = (DocxColumn){.source = 0, .twips = title, .alignment = centred};
    for (int first = 1; first < MAX(count, 2); first += band) {
        int values = MIN(band, count - first);
        for (int i = 0; i < values; i++)
            columns[i + 1] =
                (DocxColumn){.source = first + i, .twips = value_twips, .alignment = centred};
        append_columns(out, table, columns, values + 1);
    }
}

void docx_append_table(GString *out, const Doc *table)
{
    int count = doc_table_columns(table);
    if (count > 0)
        (table->style & DOC_FOLDED ? append_folded : append_plain)(out, table, count);
}
