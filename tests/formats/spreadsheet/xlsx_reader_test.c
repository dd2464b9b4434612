#include "formats/spreadsheet/xlsx_reader.h"

#include "tests/support/book.h"
#include "tests/support/test.h"

static char *read_workbook(const char *properties, const char *rows)
{
    g_autofree char *workbook =
        g_strconcat("<workbook>", properties,
                    "<sheet name='a' r:id='1'/><sheet name='chart' r:id='2'/></workbook>", NULL);
    g_autofree char *sheet = g_strconcat("<x:sheetData>", rows, "</x:sheetData>", NULL);
    g_autoptr(GBytes) bytes = TEST_ZIP(
        "xl/sheets/ONE.xml", sheet, "xl/workbook.xml", workbook, "xl/_rels/workbook.xml.rels",
        "<r><Relationship Id='1' Type='x/worksheet' Target='/xl/sheets/one.xml'/>"
        "<Relationship Id='2' Type='x/chartsheet' Target='chart.xml'/></r>",
        "xl/styles.xml",
        "<styleSheet><numFmts><numFmt numFmtId='164' formatCode=';;;'/></numFmts>"
        "<cellStyleXfs><xf numFmtId='9'/></cellStyleXfs>"
        "<cellXfs><xf numFmtId='0'/><xf numFmtId='16'/><xf numFmtId='12'/>"
        "<xf numFmtId='164'/></cellXfs></styleSheet>",
        "xl/sharedStrings.xml",
        "<sst><si><t/></si><si><r><rPr><b/></rPr><t>Тес</t></r> <r><t>тов</t></r>"
        "<rPh><t>hint</t></rPh></si></sst>");
    return test_read_bytes(bytes);
}

static const struct {
    const char *rows, *text;
} sheets[] = {
    {"<row r='3'><c r='B3' t='s'><v>1</v></c><c t='s'><v>0</v></c></row>", "3:|Тестов\n"},
    {"<x:row/><x:row><x:c/><x:c><x:v>1</x:v></x:c></x:row>", "2:|<n>1\n"},
    {"<row><c t='inlineStr'><is><r><t>a</t></r><r><t>b</t></r></is></c></row>", "1:ab\n"},
    {"<row><c t='str'><v>a_x000D__x000A__x005F_x0041__xD83D__xDE00__x12</v></c></row>",
     "1:a\n_x0041_😀_x12\n"},
    {"<row><c t='b'><v>1</v></c><c t='b'><v>0</v></c></row>", "1:TRUE|FALSE\n"},
    {"<row><c s='1'><v>45292</v></c><c s='2'><v>0.75</v></c><c s='9'><v>1</v></c></row>",
     "1:<d>2024-01-01|<n>0.75|<n>1\n"},
    {"<row><c t='d'><v>2026-01-31T10:23:00Z</v></c></row>", "1:<d>2026-01-31 10:23:00\n"},
    {"<row><c><f t='shared' si='0'/></c><c t='s'><v>2</v></c></row>", "1:<l>=|<l>#REF!\n"},
    {"<row><c r='XFD1' s='1'/></row>", ""},
    {"<row><c t='inlineStr'><v>1</v><is><t>1.</t></is></c></row>", "1:1.\n"},
    {"<row><c t='inlineStr'><is><r><rPr><strike/></rPr><t>4</t></r><r><t>8</t></r></is></c></row>",
     "1:8~4~\n"},
    {"<row><c s='3'><v>4</v></c><c s='3' t='s'><v>1</v></c><c><v>8</v></c></row>", "1:||<n>8\n"},
    {"<col min='2' max='2' hidden='1'/><row hidden='1'><c><v>1</v></c><c><v>2</v></c></row>",
     "(1):<n>1|(<n>2)\n"},
};

TEST_ROWS(cells_are_read, G_N_ELEMENTS(sheets))
{
    g_autofree char *text = read_workbook("", sheets[row].rows);
    g_autofree char *expected = g_strconcat("[a]\n", sheets[row].text, NULL);
    ck_assert_str_eq(text, expected);
}

/* As report generators write it: indented, with no shared strings, and a stale value in a cell. */
TEST(a_workbook_may_have_inline_strings_only)
{
    const char *sheet =
        "<sheetData>\n <row r='1' ht='27.0'>\n  <c r='A1'>\n   <v>1.0</v>\n  </c>\n  <c r='B1' />\n"
        "  <c r='C1' t='inlineStr'>\n   <v>2.0</v>\n   <is>\n    <r>\n     <rPr>\n"
        "      <b val='1' />\n     </rPr>\n     <t xml:space='preserve'>Тес</t>\n    </r>\n"
        "    <r>\n     <t>тов</t>\n    </r>\n   </is>\n  </c>\n </row>\n</sheetData>";
    g_autoptr(GBytes) bytes = TEST_ZIP(
        "xl/workbook.xml", "<workbook><sheet name='a' r:id='1'/></workbook>",
        "xl/_rels/workbook.xml.rels",
        "<r><Relationship Id='1' Type='x/worksheet' Target='one.xml'/></r>", "xl/one.xml", sheet);
    g_autofree char *text = test_read_bytes(bytes);
    ck_assert_str_eq(text, "[a]\n1:<n>1||Тестов\n");
}

TEST(dates_may_count_from_1904)
{
    g_autofree char *text =
        read_workbook("<workbookPr date1904='1'/>", "<row><c s='1'><v>43830</v></c></row>");
    ck_assert_str_eq(text, "[a]\n1:<d>2024-01-01\n");
}

TEST(a_million_empty_rows_are_ordinary)
{
    g_autofree char *rows =
        test_repeat("", "<row s='1'><c s='1'/></row>", 1048575, "<row><c><v>8</v></c></row>");
    g_autofree char *text = read_workbook("", rows);
    ck_assert_str_eq(text, "[a]\n1048576:<n>8\n");
}

TEST(a_broken_or_missing_sheet_is_not_taken_for_an_empty_one)
{
    g_autofree char *broken = read_workbook("", "<row><c><v>1</v></c>");
    g_autofree char *missing = read_workbook("<sheet name='b' r:id='7'/>", "");
    assert_contains(broken, "error: sheet \"a\": the file is damaged");
    assert_contains(missing, "error: the file is damaged");
}

TEST(formulas_that_were_never_calculated_are_lost)
{
    g_autofree char *text = test_read_file("tests/formats/fixtures/openpyxl.xlsx");
    assert_contains(text, "7:moment|<d>2026-01-31 10:23:00\n8:formula|<l>=48/64\n");
}
