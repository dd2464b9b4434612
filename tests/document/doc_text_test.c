#include "document/doc_text.h"

#include "tests/formats/sample.h"
#include "tests/support/test.h"

TEST(writes_a_paper_in_80_columns)
{
    g_autoptr(Doc) paper = sample_paper(0);
    g_autofree char *text = doc_to_text(paper);
    assert_contains(text, "Контрольная работа по CUDA\n==========================\n\n");
    assert_contains(text, "Регистров на нить                                 255\n");
    assert_contains(text, "1.2. Чем она ограничена?\n     1) числом варпов\n");
    assert_contains(text, "     • Тридцать вторая степень\n     2.1: ____");
    assert_contains(text, "\n        if (threadIdx.x < 32 && a)\n");
    assert_contains(text, "Нить               24    25    26    27    28    29    30    31\n"
                          "Смещение, байт  13072 13200 13328 13456 13584 13712 13840 13968\n");
    ck_assert_ptr_null(strstr(text, "Четыре предела"));

    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        ck_assert_int_le(g_utf8_strlen(*line, -1), 80);
}

TEST(a_wide_table_wraps_its_cells)
{
    g_autoptr(Doc) doc = doc_new();
    g_autofree char *word = g_strnfill(50, 'x');
    g_autofree char *cells = g_strdup_printf("%s %s|7", word, word);
    Doc *table = doc_add(doc, DOC_TABLE, DOC_PLAIN);
    sample_add_row(table, DOC_PLAIN, cells);
    sample_add_row(table, DOC_PLAIN, "a");
    g_autofree char *text = doc_to_text(doc);
    g_autofree char *expected = g_strdup_printf("%s  7\n%s\na\n", word, word);
    ck_assert_str_eq(text, expected);
}

TEST(text_cannot_drive_the_terminal)
{
    g_autoptr(Doc) doc = doc_new();
    doc_add_text(doc, DOC_PARAGRAPH, "\x1b[2J\r\xc2\x9b!\xff");
    g_autofree char *text = doc_to_text(doc);
    ck_assert_str_eq(text, "[2J \xc2\xa0!�\n");
}
