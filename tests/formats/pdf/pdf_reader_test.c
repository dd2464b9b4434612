#include "formats/pdf/pdf_reader.h"

#include "tests/support/book.h"
#include "tests/support/test.h"

#define TEXT(top, left, width, text)                                                               \
    "<text top=" #top " left=" #left " width=" #width " height=14 font=0>" text "</text>"
#define IMAGE "<image top='300' left='72' width='200' height='100'/>"

TEST(raised_text_pictures_and_fractions_are_kept_apart)
{
    g_autofree char *text = test_read_file("tests/formats/fixtures/marked.pdf");
    assert_contains(text, "\n4:hidden 8\n5:raised 2^5\n6:by a style 2^10\n7:lowered 11_2\n"
                          "8:picture " PICTURE_MARK "\n9:equation (40+2^3)/64=0,75\n"
                          "! input.pictures\n");
}

/* clang-format off */
static const struct {
    const char *page, *read;
} pages[] = {
    {TEXT(200, 72, 40, "Ответ:") TEXT(200, 116, 14, "75") TEXT(214, 72, 30, "4 &lt; 8"),
     "1:Ответ: 75\n2:4 < 8\n"},
    {TEXT(200, 72, 20, "1.1") TEXT(200, 300, 14, "75"), "1:1.1|75\n"},
    {TEXT(200, 72, 470, "the block is limi-") TEXT(214, 72, 90, "ted by registers"),
     "1:the block is limited by registers\n"},
    {IMAGE TEXT(200, 72, 40, "Ответ:"), "1:Ответ:\n2:" PICTURE_MARK "\n! input.pictures\n"},
    {IMAGE, "the PDF has no text, as a scan has none, and can only be read by a person"},
};
/* clang-format on */

TEST_ROWS(pieces_become_paragraphs_and_cells, G_N_ELEMENTS(pages))
{
    g_autofree char *listing = g_strconcat("<page height='842' width='595'><fontspec size='12'/>",
                                           pages[row].page, "</page>", NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(BookBuilder) builder = book_builder_new(BOOK_PDF);
    g_autoptr(Book) book =
        pdf_read_listing(listing, builder, &error) ? book_builder_finish(builder, &error) : NULL;
    g_autofree char *text = book ? test_book_text(book) : g_strdup(test_error_text(error));
    ck_assert_str_eq(text, pages[row].read);
}
