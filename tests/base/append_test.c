#include "base/append.h"

#include "tests/support/test.h"

TEST(integers_and_letters_follow_what_is_there)
{
    const gint64 numbers[] = {0, 7, -7, 10, -100, G_MAXINT64, G_MININT64};
    const gunichar letters[] = {'a', 0x44F, 0x20AC, 0x1F600, 'a', 'a', 'z'};
    g_autoptr(GString) text = g_string_new(">");
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        append_integer(text, numbers[i]);
        append_letter(text, letters[i]);
    }
    ck_assert_str_eq(text->str, ">0a7я-7€10😀-100a9223372036854775807a-9223372036854775808z");
}
