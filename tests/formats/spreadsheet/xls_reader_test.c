#include "formats/spreadsheet/xls_reader.h"

#include "tests/support/book.h"
#include "tests/support/test.h"

#define FIXTURES "tests/formats/fixtures/"
#define BYTES(text) text, sizeof(text) - 1

/* Records of Excel 97. A sheet that follows GLOBALS("") starts at byte 23. */
#define BEGIN "\x09\x08\2\0\0\6"
#define END "\x0A\0\0\0"
#define GLOBALS(offset, more) BEGIN "\x85\0\x09\0" offset "\0\0\0\0\0\1\0a" more END
#define SHEET(records) GLOBALS("\x17", "") BEGIN records END
#define PACKED(row, number) "\x7E\2\x0A\0" row "\0\0\0\0\0" number
#define FORMULA(result) "\6\0\x0E\0\0\0\0\0\0\0" result "\0\0\0\xFF\xFF"

static const struct {
    const char *bytes;
    size_t size;
    const char *cells;
} streams[] = {
    /* Rows out of order: -3 as an integer, 75 hundredths, and 1.5 as the top of a double. */
    {BYTES(SHEET(PACKED("\2", "\xF6\xFF\xFF\xFF") PACKED("\0", "\x2F\1\0\0")
                     PACKED("\1", "\0\0\xF8\x3F"))),
     "[a]\n1:<n>0.75\n2:<n>1.5\n3:<n>-3\n"},
    /* The cells of a chart are not the sheet's. */
    {BYTES(SHEET(BEGIN PACKED("\0", "\6\0\0\0") END PACKED("\1", "\x0A\0\0\0"))), "[a]\n2:<n>2\n"},
    {BYTES(SHEET(FORMULA("\0\0\0") "\7\2\5\0\1\0\1\x4F\4")), "[a]\n1:я\n"},
    {BYTES(SHEET(FORMULA("\0\0\0"))), "[a]\n1:<l>=?\n"},
    {BYTES(SHEET(FORMULA("\1\0\1"))), "[a]\n1:TRUE\n"},
    {BYTES(SHEET("\5\2\x08\0\0\0\0\0\0\0\x2A\1")), "[a]\n1:<l>#N/A\n"},
    {BYTES(SHEET("\xFD\0\x0A\0\0\0\0\0\0\0\7\0\0\0")), "[a]\n1:<l>#REF!\n"},
    /* A label that turns wide in the record that continues it, with a pair and a lone half. */
    {BYTES(SHEET("\4\2\x0A\0\0\0\0\0\0\0\4\0\0z"
                 "\x3C\0\7\0\1\x3D\xD8\0\xDE\x3D\xD8")),
     "[a]\n1:z\U0001F600\uFFFD\n"},
    /* A partly bold shared string, and the one after its run of formatting. */
    {BYTES(GLOBALS("\x31", "\xFC\0\x16\0\2\0\0\0\2\0\0\0\1\0\x08\1\0x\0\0\1\0\1\0\0y") BEGIN
           "\xFD\0\x0A\0\0\0\0\0\0\0\1\0\0\0" END),
     "[a]\n1:y\n"},
    {BYTES(SHEET("\4\2\x0A\0\0\0\0\0\0\0\4\0\0z")), "XLS file is damaged"},
    {BYTES(GLOBALS("\x17", "") BEGIN PACKED("\0", "\6\0\0\0")), "XLS file is damaged"},
    {BYTES(GLOBALS("\x18", "") BEGIN END), "XLS file is damaged"},
    {BYTES(BEGIN "\x2F\0\0\0"), "protected by a password"},
};

TEST_ROWS(records_are_read, G_N_ELEMENTS(streams))
{
    g_autoptr(GBytes) records = g_bytes_new(streams[row].bytes, streams[row].size);
    g_autoptr(BookBuilder) builder = book_builder_new(BOOK_XLS);
    g_autoptr(GError) error = NULL;
    if (!xls_read_records(records, builder, &error)) {
        assert_error(error, streams[row].cells);
        return;
    }
    g_autoptr(Book) book = book_builder_finish(builder, NULL);
    g_autofree char *text = test_book_text(book);
    ck_assert_str_eq(text, streams[row].cells);
}

TEST_ROWS(another_programs_files_give_the_same_cells, 2)
{
    g_autofree char *expected = test_read_file(FIXTURES "calc.xlsx");
    g_autofree char *text =
        test_read_file(row ? FIXTURES "gnumeric-95.xls" : FIXTURES "gnumeric.xls");
    g_autoptr(GString) cells = g_string_new(text);
    g_string_replace(cells, "Е?", "Ё", 1); /* a code page has no combining accents */
    ck_assert_str_eq(cells->str, expected);
}

TEST(strings_run_on_over_many_records)
{
    g_autoptr(GString) expected = g_string_new("[a]\n");
    for (int i = 0; i < 300; i++) {
        g_autofree char *letters = test_repeat("", i % 2 ? "Ё" : "e", 40, "");
        g_string_append_printf(expected, "%d:%s%d\n", i + 1, letters, i);
    }
    g_autofree char *text = test_read_file(FIXTURES "xlwt.xls");
    ck_assert(g_str_equal(text, expected->str));
}

TEST(a_file_cut_short_is_refused_or_lacks_nothing)
{
    g_autoptr(GBytes) whole = input_load(FIXTURES "calc.xls", NULL);
    g_autofree char *expected = test_read_bytes(whole);
    for (size_t size = 8; size < g_bytes_get_size(whole); size += 61) {
        g_autoptr(GBytes) part = g_bytes_new(g_bytes_get_data(whole, NULL), size);
        g_autofree char *text = test_read_bytes(part);
        if (!g_str_equal(text, expected))
            assert_contains(text, "is damaged");
    }
}
