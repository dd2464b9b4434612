/* What the targets for the readers share. */
#pragma once

#include "formats/book_builder.h"
#include "formats/office/package.h"
#include "tests/fuzz/fuzz.h"

static inline void fuzz_check_text(const char *text)
{
    g_assert(g_utf8_validate(text, -1, NULL));
    g_autofree char *clean = g_strstrip(g_utf8_normalize(text, -1, G_NORMALIZE_NFC));
    g_assert_cmpstr(text, ==, clean);
}

/* A reader gives an error, or a book that is as formats/table.h promises. Frees either. */
static inline void fuzz_check_book(Book *book, GError *error)
{
    g_assert(!book != !error);
    fuzz_check_text(book ? book->margins : "");
    for (int i = 0; book && i < book->count; i++) {
        fuzz_check_text(book->sheets[i].name);
        for (int j = 0; j < book->sheets[i].count; j++) {
            const Row *row = &book->sheets[i].rows[j];
            g_assert(row->number > 0);
            const Cell *last = row_cell(row, row->count - 1);
            g_assert(row->count ? *last->text || last->struck
                                : row->field || (row->line && *row->line));
            fuzz_check_text(row->line ? row->line : "");
            for (int column = 0; column < row->count; column++) {
                fuzz_check_text(row->cells[column].text);
                fuzz_check_text(row->cells[column].struck ? row->cells[column].struck : "");
            }
        }
    }
    book_free(book);
    g_clear_error(&error);
}

/* The input is the parts that `names` lists, unpacked, with a form feed between each two. No
 * mutation would get past an archive's checksums. */
static inline void fuzz_package(const char *data, size_t size, const char *const *names,
                                bool (*read)(const Package *, BookBuilder *, GError **))
{
    g_autoptr(Package) package = package_new();
    for (size_t start = 0; *names && start < size; names++) {
        const char *end = memchr(data + start, '\f', size - start);
        size_t length = end ? (size_t)(end - data) - start : size - start;
        g_autoptr(GBytes) part = g_bytes_new(data + start, length);
        package_add(package, *names, part);
        start += length + 1;
    }
    GError *error = NULL;
    g_autoptr(BookBuilder) builder = book_builder_new(BOOK_XLSX);
    Book *book = read(package, builder, &error) ? book_builder_finish(builder, &error) : NULL;
    fuzz_check_book(book, error);
}
