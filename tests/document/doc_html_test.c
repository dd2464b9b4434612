#include "document/doc_html.h"

#include "tests/formats/sample.h"
#include "tests/support/test.h"

static char *elements(const Doc *doc, const HtmlHooks *hooks)
{
    GString *out = g_string_new(NULL);
    doc_append_html(out, doc, hooks);
    return g_string_free(out, FALSE);
}

static int occurrences(const char *text, const char *part)
{
    int count = 0;
    for (const char *at = text; (at = strstr(at, part)); at++)
        count++;
    return count;
}

TEST(a_page_stands_alone)
{
    g_autoptr(Doc) paper = sample_paper(7);
    g_autofree char *html = doc_to_html(paper, "</title>", LANGUAGE_RU);
    assert_contains(html, "<html lang=\"ru\">");
    assert_contains(html, "<title>&lt;/title&gt;</title>");
    assert_contains(html, "@media print");
    assert_contains(html, "<h1>Контрольная работа по CUDA</h1>");
    assert_contains(html, "Тестовна<br>Вариант 7");
    assert_contains(html, "<b>39 нитей</b>");
    assert_contains(html, "<td>Регистров на нить</td><td class=\"number\">255</td>");
    assert_contains(html, "threadIdx.x &lt; 32 &amp;&amp; a");
    assert_contains(html, "<ol class=\"short\"><li>числом варпов</li>");
    ck_assert_int_eq(occurrences(html, "class=\"answer\""), 4);
    ck_assert_int_eq(occurrences(html, "<div"), occurrences(html, "</div>"));
    ck_assert(!strstr(html, "style=") && !strstr(html, "src=") && !strstr(html, "url("));
}

TEST(text_stays_text_in_every_node)
{
    const char *tag = "<script>";
    g_autoptr(Doc) doc = doc_new();
    doc_add_text(doc, DOC_HEADING, tag);
    doc_add_node(doc, DOC_CODE, DOC_PLAIN, tag, -1);
    sample_add_row(doc_add(doc, DOC_TABLE, DOC_PLAIN), DOC_HEADER, tag);
    sample_add_row(doc_add(doc, DOC_TABLE, DOC_FOLDED), DOC_PLAIN, tag);
    sample_add_field(doc, tag, tag, DOC_NUMBERED, tag);
    doc_add_figure(doc, sample_figure(), tag);
    g_autofree char *html = elements(doc, NULL);
    ck_assert_ptr_null(strstr(html, tag));
    ck_assert_int_eq(occurrences(html, "&lt;script&gt;"), 8);
}

TEST(a_folded_table_repeats_its_titles)
{
    g_autoptr(Doc) doc = doc_new();
    sample_add_warp(doc, "Слово", 100, 1);
    g_autofree char *html = elements(doc, NULL);
    ck_assert_int_eq(occurrences(html, ">Слово</th>"), 4);
    ck_assert_int_eq(occurrences(html, "<td>"), 64);
    assert_contains(html, "Нить</th><td>24</td>");
    assert_contains(html, "Слово</th><td>124</td>");
}

TEST(a_long_title_keeps_bands_from_standing_side_by_side)
{
    g_autoptr(Doc) usual = doc_new(), titled = doc_new();
    sample_add_warp(usual, "Номер слова", 100, 1);
    sample_add_warp(titled, "Идентификатор", 100, 1);
    g_autofree char *beside = elements(usual, NULL), *stacked = elements(titled, NULL);
    assert_contains(beside, "class=\"folded\"");
    assert_contains(stacked, "class=\"folded dense\"");
}

static void write_text_alone(GString *out, const Doc *doc, void *mark)
{
    g_string_append_printf(out, "%s%s", (char *)mark, doc->text);
}

TEST(hooks_write_fields_and_figures)
{
    g_autoptr(Doc) doc = doc_new();
    sample_add_field(doc_add(doc, DOC_GROUP, DOC_PLAIN), "1.1", "?", DOC_PLAIN, NULL);
    doc_add_figure(doc, sample_figure(), "bars");
    g_autofree char *html = elements(doc, &(HtmlHooks){write_text_alone, write_text_alone, "#"});
    ck_assert_str_eq(html, "#1.1#bars");
}
