#include "tests/support/book.h"
#include "tests/support/test.h"

static void check(GBytes *taken, const char *margins)
{
    g_autoptr(GBytes) bytes = taken;
    g_autoptr(GError) error = NULL;
    g_autoptr(Book) book = input_read(bytes, NULL, &error);
    assert_ok(error);
    ck_assert_str_eq(book->margins, margins);
    g_autofree char *text = test_book_text(book);
    ck_assert_str_eq(text, "1:body\n");
}

TEST(words_headers_and_footers_are_kept_apart_from_the_text)
{
    const char *header =
        "<hdr><p><pPr><tabs><tab/></tabs></pPr><r><t>Аа</t><blip/></r>"
        "<del><r><delText>x</delText></r></del><r><t> Бб</t><tab/><t>К-1</t></r></p></hdr>";
    check(TEST_ZIP("word/document.xml", "<document><p><r><t>body</t></r></p></document>",
                   "word/header2.xml", header, "word/footer1.xml",
                   "<ftr><p><instrText>PAGE</instrText><t>7</t></p></ftr>"),
          "Аа Бб\tК-1\n\n7");
}

TEST(a_damaged_header_costs_no_answers)
{
    check(TEST_ZIP("word/document.xml", "<document><p><r><t>body</t></r></p></document>",
                   "word/header1.xml", "<hdr><p><t>Аа"),
          "");
}

TEST(those_of_an_odt_file_are_among_its_styles)
{
    check(TEST_ZIP("mimetype", "application/vnd.oasis.opendocument.text", "content.xml",
                   "<d><p>body</p></d>", "styles.xml",
                   "<d><text>%</text><header><p>Аа<s/><span>Бб</span></p></header></d>"),
          "Аа Бб");
}
