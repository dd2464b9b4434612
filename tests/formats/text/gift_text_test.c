#include "formats/text/gift_text.h"

#include "tests/support/test.h"

static const struct {
    const char *source;
    const char *plain;
    bool has_picture;
} texts[] = {
    {" a\\=b \\{\\~\\#\\:\\} ", "a=b {~#:}"},
    {"one\\ntwo \\\\n C:\\temp\\", "one\ntwo \\n C:\\temp\\"},
    {"[plain]<b>a</b> &lt;", "<b>a</b> &lt;"},
    {"[markdown]**a**", "**a**"},
    {"[i] is an index", "[i] is an index"},
    {"vector<int> v; k<<<g, b>>>(a &b);", "vector<int> v; k<<<g, b>>>(a &b);"},
    {"<b>one</b>\ntwo", "one\ntwo"},
    {"[html]<p dir\\=\"ltr\">один\n  два </p>\n<P>три<br/>4</P>", "один два\nтри\n4"},
    {"[html]a &lt; b &amp;&amp; c&nbsp;&\\#1103;&\\#x44F; &amp;lt;", "a < b && c яя &lt;"},
    {"[html]&what; a&b &\\#0;&\\#xD800;&\\#99999999999;&", "&what; a&b &"},
    {"[html]<p>&sum; &alpha; &le; 4<p>next", "∑ α ≤ 4\nnext"},
    {"[html]2<sup>10</sup> x<sub>i</sub>", "2^10 x_i"},
    {"[html]a < b, k<<<g, b>>>() <i", "a < b, k<<<g, b>>>() <i"},
    {"[html]<!-- a > b -->See<pre>if (a)\\n    b;</pre>", "See\nif (a)\n    b;"},
    {"[html]<tr><td>a</td><td>b</td></tr><tr><td>c</td></tr>", "a b\nc"},
    {"[html]See <img src\\=\"a.png\">", "See", true},
    {"See <IMG src\\=\"a.png\">", "See", true},
};

TEST_ROWS(text_becomes_plain, G_N_ELEMENTS(texts))
{
    bool has_picture = false;
    g_autofree char *plain = gift_text_plain(texts[row].source, GIFT_AUTO, &has_picture);
    ck_assert_str_eq(plain, texts[row].plain);
    ck_assert_int_eq(has_picture, texts[row].has_picture);
}

TEST(a_mark_is_found_only_where_it_is_not_escaped)
{
    ck_assert_str_eq(gift_text_find("a\\#b\\\\#c", "#"), "#c");
    ck_assert_ptr_null(gift_text_find("a\\::b", "::"));

    char text[] = "a\\#b#c";
    ck_assert_str_eq(gift_text_cut(text, "#"), "c");
    ck_assert_str_eq(text, "a\\#b");
}
