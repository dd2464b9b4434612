#include "formats/text/html_reader.h"
#include "tests/fuzz/book.h"

FUZZ_TARGET(data, size)
{
    g_autofree char *page = fuzz_text(data, size);
    GError *error = NULL;
    g_autoptr(BookBuilder) builder = book_builder_new(BOOK_HTML);
    Book *book = html_read(page, builder, &error) ? book_builder_finish(builder, &error) : NULL;
    fuzz_check_book(book, error);
}
