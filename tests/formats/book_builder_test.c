#include "formats/book_builder.h"

#include "base/limits.h"
#include "tests/support/book.h"
#include "tests/support/test.h"

TEST(text_is_cleaned_and_what_is_empty_is_left_out)
{
    g_autoptr(BookBuilder) builder = book_builder_new(BOOK_XLSX);
    book_builder_row(builder, 1, NULL);
    book_builder_cell(builder, 5000, (Cell){CELL_TEXT, "\u00A0\u200B"});
    book_builder_row(builder, 2, NULL);
    book_builder_cell(builder, 2, (Cell){CELL_TEXT, "\u202F и\u0306\u00AD\a2¹⁰\uFFFF\xFF"});
    book_builder_cell(builder, 0, (Cell){CELL_NUMBER, "1"});
    g_autoptr(Book) book = book_builder_finish(builder, NULL);
    g_autofree char *text = test_book_text(book);
    ck_assert_str_eq(text, "2:<n>1||й 2¹⁰\uFFFD\uFFFD\n");
    ck_assert_str_eq(row_cell(book->sheets[0].rows, -1)->text, "");
    ck_assert_str_eq(row_cell(book->sheets[0].rows, 3)->text, "");
}

static const struct {
    int sheets, rows, column, bytes;
    const char *error;
} sizes[] = {
    {LIMIT_SHEETS, LIMIT_ROWS / LIMIT_SHEETS, 9, 1, NULL},
    {1, 1, LIMIT_COLUMNS - 1, LIMIT_CELL_BYTES, NULL},
    {1001, 1, 0, 1, "more than 1000 sheets"},
    {1, 100001, 0, 1, "sheet \"a\", row 100001: there are more than 100000 filled rows"},
    {1, 1, 1000, 1, "row 1: there are more than 1000 columns"},
    {1, 1001, 999, 1, "row 1001: there are more than 1000000 cells"},
    {1, 1, 0, LIMIT_CELL_BYTES + 1, "longer than 131072 bytes"},
    {1, 200, 0, 100000, "more than 16 MB of text"},
};

TEST_ROWS(the_limits_hold, G_N_ELEMENTS(sizes))
{
    g_autoptr(BookBuilder) builder = book_builder_new(BOOK_XLSX);
    g_autofree char *text = g_strnfill(sizes[row].bytes, 'x');
    for (int sheet = 0; sheet < sizes[row].sheets; sheet++) {
        book_builder_sheet(builder, "a", false);
        for (int number = 1; number <= sizes[row].rows; number++) {
            book_builder_row(builder, number, NULL);
            book_builder_cell(builder, sizes[row].column, (Cell){CELL_TEXT, text});
        }
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(Book) book = book_builder_finish(builder, &error);
    if (sizes[row].error)
        assert_error(error, sizes[row].error);
    else
        ck_assert_int_eq(book->count, sizes[row].sheets);
}
