#include "tests/support/book.h"
#include "tests/support/test.h"

#define SPREADSHEET "mimetype", "application/vnd.oasis.opendocument.spreadsheet"

static const struct {
    const char *rows, *text;
} sheets[] = {
    {"<table-row number-rows-repeated='2'><table-cell/>"
     "<table-cell number-columns-repeated='2'><p>a<s/><span>b</span></p></table-cell></table-row>",
     "1:|a b|a b\n2:|a b|a b\n"},
    {"<table-row number-rows-repeated='1048575'><table-cell number-columns-repeated='16384'/>"
     "</table-row><table-row><covered-table-cell><p>unseen</p></covered-table-cell>"
     "<table-cell value-type='boolean' boolean-value='true'><p>ИСТИНА</p></table-cell></table-row>",
     "1048576:|TRUE\n"},
    {"<table-row><table-cell formula='of:=[.A2]'/></table-row>", "1:<l>=[.A2]\n"},
    {"<table-row number-rows-repeated='99999999999'><table-cell><p>a</p></table-cell></table-row>",
     "error: row 100001: there are more than 100000 filled rows"},
    {"<table-row><table-cell number-columns-repeated='999999'><p>a</p></table-cell></table-row>",
     "error: row 1: there are more than 1000 columns"},
};

TEST_ROWS(rows_and_cells_repeat, G_N_ELEMENTS(sheets))
{
    g_autofree char *content = g_strconcat("<table>", sheets[row].rows, "</table>", NULL);
    g_autoptr(GBytes) bytes = TEST_ZIP(SPREADSHEET, "content.xml", content);
    g_autofree char *text = test_read_bytes(bytes);
    ck_assert_str_eq(text, sheets[row].text);
}

TEST(a_password_is_named_as_the_cause)
{
    g_autoptr(GBytes) bytes = TEST_ZIP(SPREADSHEET, "content.xml", "\x9C\x01",
                                       "META-INF/manifest.xml", "<m><m:encryption-data/></m>");
    g_autofree char *text = test_read_bytes(bytes);
    assert_contains(text, "error: the file is protected by a password");
}

TEST(a_document_has_its_list_numbers)
{
    g_autofree char *text = test_read_file("tests/formats/fixtures/writer.odt");
    ck_assert_str_eq(text, "1:ФИО:|Тестова Ёлка\n1:Группа: ГР-1\n2:1. Заполняемость\n3:1.1. 75%\n"
                           "4:1.2. регистры\n5:2. Банки\n6:2.1. 8\n7:3.1|4\nсектора\n8:Конец\n"
                           "8:3.2: 50%\n");
}

#define ITEM(text) "<list-item><p>" text "</p></list-item>"

/* clang-format off */
static const struct {
    const char *body, *text;
} documents[] = {
    {"<list style-name='L'>" ITEM("a") "</list><p>b</p><list style-name='L'>" ITEM("c") "</list>",
     "1:1) a\n2:b\n3:1) c\n"},
    {"<list style-name='L'>" ITEM("a") "</list><list style-name='L' continue-numbering='true'>"
     ITEM("b") "</list>", "1:1) a\n2:2) b\n"},
    {"<list style-name='L'><list-item start-value='7'><p>a</p><p>b</p></list-item>" ITEM("c")
     "</list>", "1:7) a\n2:b\n3:8) c\n"},
    {"<list style-name='bullets'>" ITEM("a") "</list>", "1:a\n"},
    {"<p><content-control tag='answer-1.1'>75</content-control></p>", "1{answer-1.1}:75\n"},
    {"<p><bookmark name='_field_answer-1.1'/>75</p>", "1{answer-1.1}:75\n"},
    {"<p><content-control showing-place-holder='true'>50</content-control>"
     "<placeholder>4</placeholder>8</p>", "1:8\n"},
    {"<p><span style-name='heir'>4</span>8</p>", "1:8~4~\n"},
    {"<section display='none'><p>4</p></section><p>8</p>", "1:8\n"},
    {"<tracked-changes><deletion><p>4</p></deletion></tracked-changes><p><change/>8</p>", "1:8\n"},
};
/* clang-format on */

TEST_ROWS(a_document_is_read_as_it_is_seen, G_N_ELEMENTS(documents))
{
    g_autofree char *content = g_strconcat(
        "<d><list-style name='L'><list-level-style-number level='1' num-format='1' num-suffix=')'/>"
        "</list-style><style family='text' name='heir' parent-style-name='struck'/>"
        "<style family='text' name='struck'><text-properties "
        "text-line-through-style='solid'/></style><body>",
        documents[row].body, "</body></d>", NULL);
    g_autoptr(GBytes) bytes =
        TEST_ZIP("mimetype", "application/vnd.oasis.opendocument.text", "content.xml", content);
    g_autofree char *text = test_read_bytes(bytes);
    ck_assert_str_eq(text, documents[row].text);
}
