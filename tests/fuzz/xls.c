/* A whole file, or the records alone, which mutations reach more easily. */
#include "formats/spreadsheet/xls_reader.h"
#include "tests/fuzz/book.h"

FUZZ_TARGET(data, size)
{
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    g_autoptr(BookBuilder) builder = book_builder_new(BOOK_XLS);
    GError *error = NULL;
    bool read =
        (size > 0 && data[0] == '\xD0' ? xls_read : xls_read_records)(bytes, builder, &error);
    Book *book = read ? book_builder_finish(builder, &error) : NULL;
    fuzz_check_book(book, error);
}
