#include "solver/access.h"

#include "tests/support/test.h"

static Doc *table_of(const Wording *wording, gint64 last)
{
    const gint64 offsets[WARP_SIZE] = {[WARP_SIZE - 1] = last};
    return access_table(wording, "access.offset", offsets, NULL, NULL);
}

static void assert_table(const Doc *table, const char *thread, const char *offset, int last)
{
    g_autofree char *text = doc_plain_text(table);
    g_autofree char *expected =
        g_strdup_printf("%s012345678910111213141516171819202122232425262728293031%s%031d%d", thread,
                        offset, 0, last);
    ck_assert_str_eq(text, expected);
}

TEST(each_table_keeps_its_own_titles_and_values)
{
    g_autoptr(Wording) own = wording_new(LANGUAGE_RU);
    ck_assert(wording_override(own, "access.txt", "@thread Поток", NULL));
    g_autoptr(Doc) first = table_of(wording_builtin(LANGUAGE_RU), 4);
    g_autoptr(Doc) second = table_of(wording_builtin(LANGUAGE_RU), 8);
    g_autoptr(Doc) reworded = table_of(own, 16);
    g_autoptr(Doc) english = table_of(wording_builtin(LANGUAGE_EN), 32);
    assert_table(first, "Нить", "Байт", 4);
    assert_table(second, "Нить", "Байт", 8);
    assert_table(reworded, "Поток", "Байт", 16);
    assert_table(english, "Thread", "Byte", 32);
}
