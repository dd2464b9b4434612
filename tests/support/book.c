#include "tests/support/book.h"

#include <archive.h>
#include <archive_entry.h>

#include "tests/support/test.h"

static void append_row(GString *out, const Row *row)
{
    static const char *const marks[] = {[CELL_TEXT] = "",
                                        [CELL_NUMBER] = "<n>",
                                        [CELL_PERCENT] = "<p>",
                                        [CELL_DATE] = "<d>",
                                        [CELL_LOST] = "<l>"};
    g_string_append_printf(out, row->hidden ? "(%d)" : "%d", row->number);
    if (row->field)
        g_string_append_printf(out, "{%s}", row->field);
    g_string_append_c(out, ':');
    for (int i = 0; i < row->count; i++) {
        const Cell *cell = &row->cells[i];
        g_string_append_printf(out, cell->hidden ? "%s(%s%s)" : "%s%s%s", i ? "|" : "",
                               marks[cell->type], cell->text);
        if (cell->struck)
            g_string_append_printf(out, "~%s~", cell->struck);
    }
    g_string_append_c(out, '\n');
}

char *test_book_text(const Book *book)
{
    GString *out = g_string_new(NULL);
    for (int i = 0; i < book->count; i++) {
        const Sheet *sheet = &book->sheets[i];
        if (*sheet->name)
            g_string_append_printf(out, sheet->hidden ? "(%s)\n" : "[%s]\n", sheet->name);
        for (int j = 0; j < sheet->count; j++)
            append_row(out, &sheet->rows[j]);
    }
    for (guint i = 0; i < book->warnings->len; i++)
        g_string_append_printf(out, "! %s\n", ((Message *)book->warnings->pdata[i])->key);
    return g_string_free(out, FALSE);
}

char *test_read_bytes(GBytes *bytes)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Book) book = input_read(bytes, NULL, &error);
    return book ? test_book_text(book) : g_strconcat("error: ", test_error_text(error), NULL);
}

char *test_read_file(const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = input_load(path, &error);
    assert_ok(error);
    return test_read_bytes(bytes);
}

static la_ssize_t append_bytes(struct archive *zip G_GNUC_UNUSED, void *out, const void *bytes,
                               size_t size)
{
    g_byte_array_append(out, bytes, size);
    return (la_ssize_t)size;
}

GBytes *test_zip(const char *const *names_and_texts)
{
    GByteArray *out = g_byte_array_new();
    struct archive *zip = archive_write_new();
    archive_write_set_format_zip(zip);
    archive_write_set_options(zip, "compression-level=1");
    archive_write_set_bytes_in_last_block(zip, 1);
    archive_write_open(zip, out, NULL, append_bytes, NULL);
    for (const char *const *at = names_and_texts; *at; at += 2) {
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, at[0]);
        archive_entry_set_mode(entry, AE_IFREG | 0644);
        archive_entry_set_size(entry, (la_int64_t)strlen(at[1]));
        ck_assert_int_eq(archive_write_header(zip, entry), ARCHIVE_OK);
        archive_write_data(zip, at[1], strlen(at[1]));
        archive_entry_free(entry);
    }
    archive_write_free(zip);
    return g_byte_array_free_to_bytes(out);
}

char *test_repeat(const char *before, const char *middle, int count, const char *after)
{
    GString *out = g_string_new(before);
    for (int i = 0; i < count; i++)
        g_string_append(out, middle);
    return g_string_free(g_string_append(out, after), FALSE);
}
