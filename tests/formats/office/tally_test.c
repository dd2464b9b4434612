#include "formats/office/tally.h"

#include "tests/support/book.h"
#include "tests/support/test.h"

#define ODS_ROW(count) "<table:table-row table:number-rows-repeated=\"" #count "\">"
#define ODS_GAP(count) "<table:table-cell table:number-columns-repeated=\"" #count "\"/>"
#define ODS_CELL(count)                                                                            \
    "<table:table-cell table:style-name=\"ce1\" table:number-columns-repeated=\"" #count           \
    "\" office:value-type=\"string\"><text:p>a</text:p></table:table-cell>"
#define ODS_END "</table:table-row>"

static const struct {
    const char *xml;
    int rows, cells;
} sheets[] = {
    {"<row><c><v>1</v></c><c s='1'/><x:c><x:is><t>a</t><t>b</t></x:is></x:c></row><row></row>", 1,
     2},
    {"<row><c t='str'><f>IF(A1,1,\"\")</f><v></v></c></row>", 0, 0},
    {"<t:table-row><t:table-cell><text:p>a</text:p></t:table-cell></t:table-row>", 1, 1},
    {"<w:tr><w:tc><w:p><w:t>a</w:t></w:p></w:tc><w:tc><w:p></w:p></w:tc></w:tr></", 1, 1},
    {ODS_ROW(3) ODS_CELL(2) ODS_GAP(50) ODS_CELL(5) ODS_END, 3, 21},
    {ODS_ROW(1048575) ODS_GAP(16384) ODS_END "<table:table-row>" ODS_CELL(1) ODS_END, 1, 1},
};

TEST_ROWS(only_what_is_filled_counts, G_N_ELEMENTS(sheets))
{
    size_t size = strlen(sheets[row].xml);
    for (size_t step = 1; step <= size; step++) {
        XmlTally tally = {0};
        for (size_t at = 0; at < size; at += step)
            ck_assert(tally_feed(&tally, sheets[row].xml + at, MIN(step, size - at), NULL));
        ck_assert_int_eq(tally.rows, sheets[row].rows);
        ck_assert_int_eq(tally.cells, sheets[row].cells);
    }
}

static const struct {
    const char *xml;
    int count;
    const char *said;
} workbooks[] = {
    {"<row><c><v>1</v></c></row>", 100001, "error: there are more than 100000 filled rows"},
    {"<c><v>1</v></c><c><v>1</v></c><c><v>1</v></c><c><v>1</v></c><c><v>1</v></c><c><v>1</v></c>"
     "<c><v>1</v></c><c><v>1</v></c><c><v>1</v></c><c><v>1</v></c><c><v>1</v></c></row>",
     91000, "error: there are more than 1000000 cells"},
    {"<w:p><w:r><w:t>a</w:t></w:r></w:p>", 100001, "error: there are more than 100000 filled rows"},
    {"<w:tc><w:p><w:t>a</w:t></w:p></w:tc></w:tr><w:tc></w:tc>", 100001,
     "error: there are more than 100000 filled rows"},
    {ODS_ROW(1) ODS_CELL(40) ODS_END, 25001, "error: there are more than 1000000 cells"},
    {ODS_ROW(4) ODS_CELL(1) ODS_END, 25001, "error: there are more than 100000 filled rows"},
    {"0123456789", 1800000, "error: there is more than 16 MB of text"},
};

/* The workbook lacks its other parts, so a parser would call it damaged. */
TEST_ROWS(a_workbook_is_refused_before_it_is_parsed, G_N_ELEMENTS(workbooks))
{
    g_autofree char *xml = test_repeat("<a>", workbooks[row].xml, workbooks[row].count, "</a>");
    g_autoptr(GBytes) bytes = TEST_ZIP("xl/workbook.xml", "", "xl/s.xml", xml);
    g_autofree char *said = test_read_bytes(bytes);
    ck_assert_str_eq(said, workbooks[row].said);
}

/* "ALL" is column 1,000, and "&#1103;" is two bytes of text. */
static const struct {
    const char *before, *middle;
    int count;
    const char *after, *said;
} last_rows[] = {
    {"", "<c><v>1</v></c>", 1000, "", NULL},
    {"", "<c><v>1</v></c>", 1001, "", "there are more than 1000 columns"},
    {"<c r=\"ALL9\"><v>1</v></c>", "", 0, "", NULL},
    {"<c r=\"ALM9\"><v>1</v></c>", "", 0, "", "there are more than 1000 columns"},
    {"<c r=\"XFD9\" s=\"1\"/><c r=\"XFD9\"></c>", "", 0, "", NULL},
    {ODS_GAP(998) ODS_CELL(2) ODS_GAP(16000), "", 0, "", NULL},
    {ODS_GAP(999) ODS_CELL(2), "", 0, "", "there are more than 1000 columns"},
    {"<c><t>", "a", 131072, "</t></c>", NULL},
    {"<c><t>", "a", 132000, "</t></c>", "a cell or a line is longer than 131072 bytes"},
    {"<c><t>", "&#1103;", 32767, "</t></c>", NULL},
};

TEST_ROWS(a_bad_row_far_down_is_refused_without_parsing, G_N_ELEMENTS(last_rows))
{
    enum { PIECE_BYTES = 1000 };
    g_autofree char *last = test_repeat(last_rows[row].before, last_rows[row].middle,
                                        last_rows[row].count, last_rows[row].after);
    g_autofree char *xml = test_repeat("", "<row><c><v>1</v></c></row>", 30000, last);
    XmlTally tally = {0};
    g_autoptr(GError) error = NULL;
    for (size_t at = 0, size = strlen(xml); at < size && !error; at += PIECE_BYTES)
        tally_feed(&tally, xml + at, MIN(PIECE_BYTES, size - at), &error);
    g_autofree char *expected =
        last_rows[row].said ? g_strconcat("after 30000 filled rows: ", last_rows[row].said, NULL)
                            : NULL;
    ck_assert_pstr_eq(error ? test_error_text(error) : NULL, expected);
}
