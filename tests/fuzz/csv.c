#include "formats/text/csv.h"
#include "tests/fuzz/book.h"

FUZZ_TARGET(data, size)
{
    g_autofree char *text = g_strdelimit(fuzz_text(data, size), "\r", '\n');
    g_autoptr(BookBuilder) builder = book_builder_new(BOOK_TEXT);
    csv_read(text, builder);
    GError *error = NULL;
    Book *book = book_builder_finish(builder, &error);
    fuzz_check_book(book, error);
}
