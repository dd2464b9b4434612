#include "document/doc_store.h"

#include "document/doc_html.h"
#include "document/figure.h"
#include "tests/formats/sample.h"
#include "tests/support/test.h"

/* Records hold this format, so the text below must never need a change. */
static const char version_1[] =
    "doc1 g(h4(t\"Т\")p(t3\"\"\"a\"\" (b)\")l16(p)k\"x\ny\"T64(r32(c))a\"1.1\""
    "F\"d\"[ 10 20.5; 2 1 2 0 0 0 0 9 1 1 0\"я\"; 0 1 2 3 4 4 3 0 0 0 0])";

TEST(reads_the_first_version)
{
    static const DocType types[] = {DOC_HEADING, DOC_PARAGRAPH, DOC_LIST,  DOC_CODE,
                                    DOC_TABLE,   DOC_FIELD,     DOC_FIGURE};
    g_autoptr(Doc) doc = doc_restore(version_1);
    ck_assert_ptr_nonnull(doc);
    size_t count = 0;
    DOC_FOREACH (child, doc)
        ck_assert_int_eq(child->type, types[count++]);
    ck_assert_uint_eq(count, G_N_ELEMENTS(types));
    ck_assert_int_eq(doc->first->style, DOC_TITLE);
    ck_assert_int_eq(doc->first->next->first->style, DOC_BOLD | DOC_MONO);
    ck_assert_str_eq(doc->first->next->first->text, "\"a\" (b)");

    const Shape *shapes = (Shape *)doc->last->figure->shapes->data;
    ck_assert_double_eq(doc->last->figure->height, 20.5);
    ck_assert_str_eq(shapes[0].text, "я");
    ck_assert(shapes[0].font.bold && shapes[0].font.anchor == ANCHOR_MIDDLE);
    ck_assert(shapes[1].fill == FILL_HATCHED && shapes[1].stroke == STROKE_DASHED);

    g_autofree char *again = doc_store(doc);
    ck_assert_str_eq(again, version_1);
}

TEST(a_restored_paper_looks_the_same)
{
    g_autoptr(Doc) paper = sample_paper(7);
    g_autofree char *stored = doc_store(paper);
    g_autoptr(Doc) restored = doc_restore(stored);
    g_autofree char *before = doc_to_html(paper, "", LANGUAGE_RU);
    g_autofree char *after = doc_to_html(restored, "", LANGUAGE_RU);
    ck_assert(g_str_equal(before, after));
}

TEST(a_broken_character_does_not_swallow_the_quote_after_it)
{
    g_autoptr(Doc) doc = doc_new();
    doc_add_text(doc, DOC_PARAGRAPH, "a\xe2");
    g_autofree char *stored = doc_store(doc);
    g_autoptr(Doc) restored = doc_restore(stored);
    g_autofree char *text = doc_plain_text(restored);
    ck_assert_str_eq(text, "a\xe2");
}

TEST(a_text_that_is_cut_short_is_refused)
{
    for (size_t length = strlen("doc1 g("); length < strlen(version_1); length++) {
        g_autofree char *cut = g_strndup(version_1, length);
        ck_assert_msg(!doc_restore(cut), "%s", cut);
    }
}

static const char *const damaged[] = {
    "",       "doc1 ",  "doc2 g",         "doc1 gg",
    "doc1 z", "doc1 F", "doc1 F[ nan 1]", "doc1 F[ 1 1; 9 0 0 0 0 0 0 0 0 0 0]",
};

TEST_ROWS(damage_is_refused, G_N_ELEMENTS(damaged))
{
    ck_assert_ptr_null(doc_restore(damaged[row]));
}

TEST(endless_nesting_is_refused)
{
    g_autoptr(GString) stored = g_string_new("doc1 ");
    for (int i = 0; i < 1000000; i++)
        g_string_append(stored, "g(");
    ck_assert_ptr_null(doc_restore(stored->str));
}
