#include "tests/support/book.h"
#include "tests/support/test.h"

#define FIXTURES "tests/formats/fixtures/"

TEST(an_equation_in_rtf_is_read_or_marked)
{
    g_autofree char *text = test_read_file(FIXTURES "equations.rtf");
    ck_assert_str_eq(text, "1:Ответ: 8~4~\n2:math 48/64\n3:field " PICTURE_MARK "\n"
                           "4:split field " PICTURE_MARK "\n5:object " PICTURE_MARK "\n"
                           "6:other field 1\n! input.pictures\n");
}

TEST(an_equation_field_in_doc_is_marked_at_the_end)
{
    g_autofree char *text = test_read_file(FIXTURES "field.doc");
    assert_contains(text, "\n2:" PICTURE_MARK "\n! input.pictures\n");
}

TEST(a_doc_that_is_cut_short_is_not_read_as_text)
{
    g_autoptr(GBytes) whole = input_load(FIXTURES "marked.doc", NULL);
    g_autoptr(GBytes) start = g_bytes_new_from_bytes(whole, 0, g_bytes_get_size(whole) / 2);
    g_autofree char *text = test_read_bytes(start);
    assert_contains(text, "error: the file is damaged or cut short");
}

TEST(a_missing_converter_is_named_with_its_packages)
{
    g_setenv("PATH", "", TRUE);
    g_autofree char *text = test_read_file(FIXTURES "marked.rtf");
    assert_contains(text, "apt install libreoffice-writer libreoffice-math");
}
