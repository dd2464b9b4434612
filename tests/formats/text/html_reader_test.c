#include "tests/support/book.h"
#include "tests/support/test.h"

static const struct {
    const char *body, *read;
} pages[] = {
    {"<p>1.1: <b>7</b>5%</p>\n<p>1.2:&nbsp;4<br>2.1:\n   8 &lt; 9&times;2</p>",
     "1:1.1: 75%\n2:1.2: 4\n2:2.1: 8 < 9×2\n"},
    {"a<div><div>b</div>c</div>d<br />e", "1:a\n2:b\n3:c\n4:d\n4:e\n"},
    {"<pre>1.1\t4\n1.2\t8</pre>", "1:1.1|4\n1:1.2|8\n"},
    {"<table><colgroup><col width=\"5\"></colgroup><tr><th colspan=\"2\">a</th><th>b</th></tr>\n"
     "<tr>\n<td>1.1</td><td></td><td><p>75</p></td></tr></table>c",
     "1:a||b\n2:1.1||75\n3:c\n"},
    {"2<sup>3</sup><script>4</script><style>5</style><!-- 6 -->", "1:2^3\n"},
    {"<s>4</s> 8 <span style=\"text-decoration: line-through;\">16</span>", "1:8~4 16~\n"},
    {"<ol><li>75<img src=\"a.png\"></li></ol>", "1:1. 75" PICTURE_MARK "\n! input.pictures\n"},
    {"<p>1.1: 75<p>1.2: 4 &le; x < 8 & y", "1:1.1: 75\n2:1.2: 4 ≤ x < 8 & y\n"},
    {"<OL START=3><LI>a<LI VALUE=7>b<LI>c</OL><ul><li>d</ul>", "1:3. a\n2:7. b\n3:8. c\n4:d\n"},
    {"<table><tr><td rowspan=2>a<td>b<tr><td>c</table>", "1:a|b\n2:|c\n"},
    {"<style>.old { text-decoration: line-through } i { vertical-align: super }</style>"
     "<p><span class=old>4</span>8<p>2<i>5</i>",
     "1:8~4~\n2:2^5\n"},
    {"<span hidden>1</span><span style='display: none'>4</span>8", "1:8\n"},
    {"<p><![if !supportLists]>1. <![endif]>8<!--[if gte mso 9]>4<![endif]--><p>a", "1:1. 8\n2:a\n"},
    {"<math><mfrac><mn>48</mn><mn>64</mn></mfrac></math>", "1:48/64\n"},
};

static char *read_body(const char *body)
{
    char *page = g_strconcat("<!DOCTYPE html><html><head><meta charset=\"UTF-8\"></head><body>",
                             body, "</body></html>", NULL);
    g_autoptr(GBytes) bytes = g_bytes_new_take(page, strlen(page));
    return test_read_bytes(bytes);
}

TEST_ROWS(a_page_is_read_as_a_browser_shows_it, G_N_ELEMENTS(pages))
{
    g_autofree char *text = read_body(pages[row].body);
    ck_assert_str_eq(text, pages[row].read);
}

TEST(a_page_may_be_a_fragment_in_any_encoding)
{
    static const char page[] = "<p>\xCE\xF2\xE2\xE5\xF2: \xF0\xE5\xE3\xE8\xF1\xF2\xF0\xFB";
    g_autoptr(GBytes) bytes = g_bytes_new_static(page, strlen(page));
    g_autofree char *text = test_read_bytes(bytes);
    ck_assert_str_eq(text, "1:Ответ: регистры\n");
}

static const struct {
    const char *file, *read;
} starts[] = {
    {"<b>1.1:</b> 4<br>5", "1:1.1: 4\n1:5\n"},
    {"\n<FONT size=2>4", "1:4\n"},
    {"<section>4</section>", "1:4\n"},
    {"<Testov>\n4", "1:<Testov>\n2:4\n"},
    {"< 4\n5", "1:< 4\n2:5\n"},
};

TEST_ROWS(a_page_starts_with_any_element_of_html, G_N_ELEMENTS(starts))
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(starts[row].file, strlen(starts[row].file));
    g_autofree char *text = test_read_bytes(bytes);
    ck_assert_str_eq(text, starts[row].read);
}

/* LibreOffice saves an equation as a picture. */
TEST(a_saved_document_keeps_struck_hidden_and_raised_text_apart)
{
    g_autofree char *text = test_read_file("tests/formats/fixtures/marked.html");
    ck_assert_str_eq(text, "1:struck 8~4~\n2:by a style 8~4~\n3:8~4~\n4:hidden 8\n5:raised 2^5\n"
                           "6:by a style 2^10\n7:lowered 11_2\n8:picture " PICTURE_MARK "\n"
                           "9:equation " PICTURE_MARK "\n! input.pictures\n");
}
