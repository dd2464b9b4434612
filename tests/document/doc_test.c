#include "document/doc.h"

#include "base/parallel.h"
#include "tests/support/test.h"

static Doc *two_paragraphs(void)
{
    Doc *doc = doc_new();
    doc_add_text(doc, DOC_PARAGRAPH, "a");
    doc_add_text(doc, DOC_PARAGRAPH, "b");
    return doc;
}

static void assert_reads(const Doc *doc, const char *expected)
{
    g_autofree char *text = doc_plain_text(doc);
    ck_assert_str_eq(text, expected);
}

TEST_ROWS(adding_to_a_copy_or_to_its_original_leaves_the_other, 2)
{
    g_autoptr(Doc) original = two_paragraphs(), holder = doc_new();
    Doc *both[] = {original, doc_add_copy(holder, original)};
    doc_add_text(both[row], DOC_PARAGRAPH, "c");
    assert_reads(both[row], "abc");
    assert_reads(both[!row], "ab");
    doc_add_text(both[!row], DOC_PARAGRAPH, "d");
    assert_reads(both[row], "abc");
    assert_reads(both[!row], "abd");
}

TEST(a_copy_of_a_copy_outlives_both)
{
    Doc *original = two_paragraphs(), *first = doc_new();
    g_autoptr(Doc) second = doc_new();
    doc_add_copy(second, doc_add_copy(first, original));
    doc_free(original);
    doc_free(first);
    assert_reads(second, "ab");
}

static bool copy_and_extend(guint index G_GNUC_UNUSED, void *original, GError **error G_GNUC_UNUSED)
{
    g_autoptr(Doc) holder = doc_new();
    doc_add_copy(holder, original);
    doc_add_text(doc_add_copy(holder, original), DOC_PARAGRAPH, "c");
    g_autofree char *text = doc_plain_text(holder);
    g_assert(g_str_equal(text, "ababc"));
    return true;
}

TEST(threads_may_copy_one_document)
{
    g_setenv("GPUEXAM_THREADS", "4", TRUE);
    g_autoptr(Doc) original = two_paragraphs();
    ck_assert(parallel_for(20000, copy_and_extend, original, NULL, NULL));
    assert_reads(original, "ab");
}
