#include "base/escape.h"

#include "tests/support/test.h"

static const char *const cases[][2] = {
    {"<a href=\"x\">'&'", "&lt;a href=&quot;x&quot;&gt;&#39;&amp;&#39;"},
    {"Ёж — 😀\t\n", "Ёж — 😀\t\n"},
    {"a\x01\x1b-\xef\xbf\xbf\xef\xbf\xbe", "a-"},
    {"\xff<", "�&lt;"},
    {"\xd0<", "�&lt;"},
    {"\xe2\x80", "��"},
    {"\xc0\xbc", "��"},
    {"\xed\xa0\x80", "���"},
};

TEST_ROWS(any_bytes_become_text, G_N_ELEMENTS(cases))
{
    g_autoptr(GString) out = g_string_new(NULL);
    escape_append(out, cases[row][0]);
    ck_assert_str_eq(out->str, cases[row][1]);
}

TEST(stops_at_the_length_and_can_clean_alone)
{
    g_autoptr(GString) out = g_string_new(NULL);
    escape_append_len(out, "яя", 3);
    escape_append_clean(out, "<\x02>");
    ck_assert_str_eq(out->str, "я�<>");
}
