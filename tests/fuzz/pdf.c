/* What pdftohtml makes of a PDF. */
#include "formats/pdf/pdf_reader.h"
#include "tests/fuzz/book.h"

FUZZ_TARGET(data, size)
{
    g_autofree char *listing = fuzz_text(data, size);
    GError *error = NULL;
    g_autoptr(BookBuilder) builder = book_builder_new(BOOK_PDF);
    Book *book =
        pdf_read_listing(listing, builder, &error) ? book_builder_finish(builder, &error) : NULL;
    fuzz_check_book(book, error);
}
