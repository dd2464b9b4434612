/* Poppler reads the PDFs back. These tests cover the page layout and the typesetter too. */
#include "document/pdf/doc_pdf.h"

#include <cairo.h>

#include "base/disk.h"
#include "base/output.h"
#include "document/figure.h"
#include "document/picture.h"
#include "tests/formats/sample.h"
#include "tests/support/test.h"

static GBytes *pdf_of(const Doc *doc)
{
    g_autoptr(DrawnPages) pages = pdf_draw(doc, "Подвал", NULL);
    return pages ? pdf_of_pages(pages, "Работа \xff", NULL) : NULL;
}

static char *saved(GBytes *pdf)
{
    ck_assert_ptr_nonnull(pdf);
    char *path = test_path("document.pdf");
    ck_assert(output_write(path, g_bytes_get_data(pdf, NULL), g_bytes_get_size(pdf), NULL));
    return path;
}

static char *output_of(const char *const *command)
{
    char *text = NULL;
    g_autofree char *complaints = NULL;
    ck_assert(g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &text,
                           &complaints, NULL, NULL));
    ck_assert_str_eq(complaints, "");
    return text;
}

static char *poppler_reads(GBytes *pdf, const char *mode)
{
    g_autofree char *path = saved(pdf);
    return output_of((const char *[]){"pdftotext", mode, path, "-", NULL});
}

/* The text of each page, with single spaces between all words. */
static char **pages_of(const Doc *doc)
{
    g_autoptr(GBytes) pdf = pdf_of(doc);
    g_autofree char *text = poppler_reads(pdf, "-raw");
    text[strlen(text) - 1] = '\0';
    return g_strsplit(g_strdelimit(text, "\n", ' '), "\f", -1);
}

static int page_with(char **pages, const char *part)
{
    for (int i = 0; pages[i]; i++)
        if (strstr(pages[i], part))
            return i;
    ck_abort_msg("\"%s\" is on no page", part);
}

static char *numbered_words(const char *separator, int count)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, "слово%dя%s", i, separator);
    return g_string_free(text, FALSE);
}

static void assert_inside_margins(const Doc *doc)
{
    g_autoptr(GBytes) pdf = pdf_of(doc);
    g_autofree char *boxes = poppler_reads(pdf, "-bbox");
    double right = 0, bottom = 0;
    for (const char *at = boxes; (at = strstr(at, "xMax=\"")); at++) {
        right = MAX(right, g_ascii_strtod(at + strlen("xMax=\""), NULL));
        bottom = MAX(bottom, g_ascii_strtod(strstr(at, "yMax=\"") + strlen("yMax=\""), NULL));
    }
    ck_assert_double_eq_tol(right, 537.6, 1);
    ck_assert_double_lt(bottom, 815);
}

TEST(a_paper_is_two_pages_of_real_text)
{
    g_autoptr(Doc) paper = sample_paper(7);
    g_auto(GStrv) pages = pages_of(paper);
    ck_assert_uint_eq(g_strv_length(pages), 2);
    assert_contains(pages[0], "Образцова Ёлка Тестовна");
    assert_contains(pages[0], "Ядро запускается блоками по 39 нитей. Каждый блок");
    assert_contains(pages[0], "1.2 Чем она ограничена? 1) числом варпов 2) числом блоков");
    assert_contains(pages[0], "Слово 136 144 152");
    assert_contains(pages[0], "Подвал 1 / 2");
    assert_contains(pages[1], "Задание 3");
    assert_contains(pages[1], "float a[]");
    assert_contains(pages[1], "Нить 24 25 26 27 28 29 30 31 Смещение, байт 13100");
    assert_contains(pages[1], "регистры");
    assert_inside_margins(paper);
}

/* Each row pushes the same blocks one line nearer to the page's end. */
TEST_ROWS(what_belongs_together_shares_a_page, 14)
{
    g_autoptr(Doc) doc = doc_new();
    g_autofree char *filler = numbered_words("\n", 43 + row);
    doc_add_text(doc, DOC_PARAGRAPH, filler);
    doc_add_text(doc, DOC_HEADING, "Заголовок");
    doc_add_text(doc, DOC_PARAGRAPH, "первая\nвторая\nтретья\nчетвёртая");
    sample_add_field(doc, "1.1", "Вопрос", DOC_NUMBERED, "да|нет");
    Doc *group = doc_add(doc, DOC_GROUP, DOC_TOGETHER);
    doc_add_text(group, DOC_PARAGRAPH, "начало");
    doc_add_text(group, DOC_PARAGRAPH, "конец");

    g_auto(GStrv) pages = pages_of(doc);
    ck_assert_int_eq(page_with(pages, "Заголовок"), page_with(pages, "вторая"));
    ck_assert_int_eq(page_with(pages, "третья"), page_with(pages, "четвёртая"));
    ck_assert_int_eq(page_with(pages, "Вопрос"), page_with(pages, "нет"));
    ck_assert_int_eq(page_with(pages, "начало"), page_with(pages, "конец"));
}

static void add_task_of(Doc *doc, const char *first, int lines, const char *last)
{
    g_autofree char *filler = numbered_words("\n", lines - 2);
    Doc *group = doc_add(doc, DOC_GROUP, DOC_TOGETHER);
    doc_add_text(group, DOC_PARAGRAPH, first);
    doc_add_text(group, DOC_PARAGRAPH, filler);
    doc_add_text(group, DOC_PARAGRAPH, last);
}

TEST(a_task_is_parted_only_to_save_a_page)
{
    g_autoptr(Doc) doc = doc_new();
    add_task_of(doc, "раз", 37, "два");
    add_task_of(doc, "начало", 28, "конец");
    g_auto(GStrv) roomy = pages_of(doc);
    ck_assert_int_eq(page_with(roomy, "начало"), 1);

    add_task_of(doc, "три", 28, "четыре");
    g_auto(GStrv) tight = pages_of(doc);
    ck_assert_int_eq(page_with(tight, "начало"), 0);
    ck_assert_int_eq(page_with(tight, "четыре"), 1);
}

TEST(a_long_table_repeats_its_header)
{
    g_autoptr(Doc) doc = doc_new();
    Doc *table = doc_add(doc_add(doc, DOC_GROUP, DOC_TOGETHER), DOC_TABLE, DOC_PLAIN);
    sample_add_row(table, DOC_HEADER, "ФИО|Вариант");
    for (int i = 0; i < 80; i++) {
        g_autofree char *cells = g_strdup_printf("верх%dя\nниз%dя|%d", i, i, i);
        sample_add_row(table, DOC_PLAIN, cells);
    }
    g_auto(GStrv) pages = pages_of(doc);
    ck_assert_uint_gt(g_strv_length(pages), 2);
    for (char **page = pages; *page; page++)
        assert_contains(*page, "ФИО Вариант верх");
    ck_assert_int_eq(page_with(pages, "низ79я"), g_strv_length(pages) - 1);
}

static Doc *document_of_long_block(int which, const char *text)
{
    Doc *doc = doc_new();
    if (which == 0)
        doc_add_text(doc, DOC_PARAGRAPH, text);
    else if (which == 1)
        doc_add_node(doc, DOC_CODE, DOC_PLAIN, text, -1);
    else if (which == 2)
        doc_add_text(sample_add_row(doc_add(doc, DOC_TABLE, DOC_PLAIN), DOC_HEADER, "а"), DOC_CELL,
                     text);
    else if (which == 3)
        sample_add_field(doc_add(doc, DOC_GROUP, DOC_BOXED), "1.1", "?", DOC_NUMBERED, text);
    else
        doc_add_text(doc, DOC_HEADING, text);
    return doc;
}

TEST_ROWS(a_block_taller_than_a_page_loses_nothing, 5)
{
    g_autofree char *text = numbered_words(" ", 1000);
    g_autoptr(Doc) doc = document_of_long_block(row, text);
    g_auto(GStrv) pages = pages_of(doc);
    g_auto(GStrv) words = g_strsplit(g_strchomp(text), " ", -1);
    ck_assert_int_eq(page_with(pages, words[0]), 0);
    for (char **word = words; *word; word++)
        page_with(pages, *word);
    ck_assert_int_gt(page_with(pages, words[999]), 0);
    assert_inside_margins(doc);
}

TEST_ROWS(a_long_word_wraps, 5)
{
    g_autofree char *word = g_strnfill(400, 'W');
    g_autoptr(Doc) doc = document_of_long_block(row, word);
    g_auto(GStrv) pages = pages_of(doc);
    int letters = 0;
    for (const char *at = pages[0]; *at; at++)
        letters += *at == 'W';
    ck_assert_int_eq(letters, 400);
    assert_inside_margins(doc);
}

TEST(a_wide_table_and_a_large_figure_shrink)
{
    g_autoptr(Doc) doc = doc_new();
    sample_add_warp(doc, "Слово", 100, 1)->style = DOC_PLAIN;
    Figure *figure = figure_new(2000, 5000);
    figure_label(figure, 2000, 4990, (FigureFont){60, ANCHOR_END}, "угол");
    doc_add_figure(doc, figure, "");
    g_auto(GStrv) pages = pages_of(doc);
    ck_assert_int_eq(page_with(pages, "угол"), 1);
    assert_inside_margins(doc);
}

/* 120 points square, and clear but for a half-transparent quarter at the top left. */
static Figure *quarter_picture(double red, double blue)
{
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 160, 160);
    cairo_t *cairo = cairo_create(image);
    cairo_set_source_rgba(cairo, red, 0, blue, 0.6);
    cairo_rectangle(cairo, 0, 0, 80, 80);
    cairo_fill(cairo);
    cairo_destroy(cairo);
    g_autofree char *path = test_path("quarter.png");
    ck_assert_int_eq(cairo_surface_write_to_png(image, path), CAIRO_STATUS_SUCCESS);
    cairo_surface_destroy(image);
    g_autoptr(GBytes) file = disk_read(path, NULL);
    return picture_figure(file);
}

static void assert_colour(const char *path, const char *x, const char *y, const char *rgb)
{
    g_autofree char *pixel = output_of((const char *[]){"pdftoppm", "-r", "72", "-x", x, "-y", y,
                                                        "-W", "1", "-H", "1", path, NULL});
    ck_assert_str_eq(pixel + strlen("P6\n1 1\n255\n"), rgb);
}

TEST(a_picture_stands_upright_on_white)
{
    g_autoptr(Doc) doc = doc_new();
    doc_add_figure(doc, quarter_picture(0, 1), "");
    g_autoptr(GBytes) pdf = pdf_of(doc);
    g_autofree char *path = saved(pdf);
    assert_colour(path, "88", "76", "\x66\x66\xff");
    assert_colour(path, "148", "76", "\xff\xff\xff");
    assert_colour(path, "88", "136", "\xff\xff\xff");
}

TEST(documents_in_one_file_keep_their_own_pictures)
{
    g_autoptr(DrawnPages) pages = drawn_pages_new();
    for (int red = 0; red <= 1; red++) {
        g_autoptr(Doc) doc = doc_new();
        doc_add_figure(doc, quarter_picture(red, 1 - red), "");
        g_autoptr(DrawnPages) own = pdf_draw(doc, "", NULL);
        drawn_pages_append(pages, own);
    }
    g_autoptr(GBytes) pdf = pdf_of_pages(pages, "", NULL);
    g_autofree char *path = saved(pdf);
    assert_colour(path, "88", "76", "\x66\x66\xffP6\n1 1\n255\n\xff\x66\x66");
}

TEST(an_exotic_character_does_not_stop_a_paper)
{
    g_autoptr(Doc) doc = doc_new();
    doc_add_text(doc, DOC_PARAGRAPH, "Ли李 Е\xcc\x88ж\x01\xff office");
    g_auto(GStrv) pages = pages_of(doc);
    assert_contains(pages[0], "Ли� Ёж� office");
}

/* Among these are glyphs whose numbers hold a bracket, a backslash or a line's end. */
TEST(any_letter_is_read_back)
{
    g_autoptr(GString) text = g_string_new("😀Ωß");
    for (gunichar c = '!'; c <= '~'; c++)
        g_string_append_unichar(text, c);
    for (gunichar c = U'Ѐ'; c <= U'џ'; c++)
        g_string_append_unichar(text, c);
    g_autoptr(Doc) doc = doc_new();
    doc_add_text(doc, DOC_PARAGRAPH, text->str);
    g_auto(GStrv) pages = pages_of(doc);
    g_autoptr(GString) read = g_string_new(pages[0]);
    g_string_replace(read, " ", "", 0);
    assert_contains(read->str, text->str);
}

TEST(empty_nodes_make_one_page)
{
    g_autoptr(Doc) doc = doc_new();
    for (DocType type = DOC_GROUP; type <= DOC_TEXT; type++)
        if (type != DOC_FIGURE)
            doc_add(doc, type, DOC_FOLDED | DOC_BOXED | DOC_NEW_PAGE);
    doc_add_figure(doc, figure_new(0, 0), "");
    g_auto(GStrv) pages = pages_of(doc);
    ck_assert_uint_eq(g_strv_length(pages), 1);
}

TEST(each_document_has_its_own_page_numbers)
{
    g_autoptr(Doc) doc = doc_new();
    doc_add_text(doc_add(doc, DOC_GROUP, DOC_NEW_PAGE), DOC_PARAGRAPH, "а");
    doc_add_text(doc_add(doc, DOC_GROUP, DOC_NEW_PAGE), DOC_PARAGRAPH, "б");
    g_autoptr(DrawnPages) pages = pdf_draw(doc, "один", NULL),
                          second = pdf_draw(doc->first, "два", NULL);
    drawn_pages_append(pages, second);
    g_autoptr(GBytes) bytes = pdf_of_pages(pages, "", NULL);
    g_autofree char *text = poppler_reads(bytes, "-raw");
    g_strdelimit(text, "\n", ' ');
    assert_contains(text, "один 1 / 2");
    assert_contains(text, "один 2 / 2");
    assert_contains(text, "два 1 / 1");
}

/* Writes `count` other papers first, so that the thread has a past. */
static void *paper_after_others(void *count)
{
    for (int variant = GPOINTER_TO_INT(count);; variant--) {
        g_autoptr(Doc) paper = sample_paper(variant * 37);
        g_autoptr(GBytes) pdf = pdf_of(paper);
        if (variant == 0)
            return g_steal_pointer(&pdf);
    }
}

TEST(the_bytes_do_not_depend_on_the_thread_or_the_time)
{
    g_autoptr(GBytes) alone = paper_after_others(GINT_TO_POINTER(0));
    g_autofree char *path = saved(alone);
    g_autofree char *about = output_of((const char *[]){"pdfinfo", "-rawdates", path, NULL});
    assert_contains(about, "20000101000000");
    GThread *threads[4];
    for (int i = 0; i < 4; i++)
        threads[i] = g_thread_new(NULL, paper_after_others, GINT_TO_POINTER(i * 8));
    for (int i = 0; i < 4; i++) {
        g_autoptr(GBytes) pdf = g_thread_join(threads[i]);
        ck_assert(g_bytes_equal(pdf, alone));
    }
}

TEST_ROWS(a_footer_that_is_cut_short_says_so, 2)
{
    bool is_long = row == 1;
    g_autofree char *footer = numbered_words(" ", is_long ? 100 : 15);
    g_autoptr(Doc) doc = doc_new();
    g_autoptr(GBytes) pdf = doc_to_pdf(doc, footer, NULL);
    g_autofree char *text = poppler_reads(pdf, "-raw");
    ck_assert_int_eq(strstr(text, "…") != NULL, is_long);
}
