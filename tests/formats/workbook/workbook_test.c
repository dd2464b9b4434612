#include "formats/workbook/workbook.h"

#include <archive.h>
#include <archive_entry.h>
#include <math.h>
#include <signal.h>
#include <sys/resource.h>

#include "tests/support/test.h"

static char *part_of(const char *path, const char *name)
{
    struct archive *zip = archive_read_new();
    archive_read_support_format_zip(zip);
    ck_assert_int_eq(archive_read_open_filename(zip, path, 4096), ARCHIVE_OK);
    struct archive_entry *entry;
    do
        ck_assert_int_eq(archive_read_next_header(zip, &entry), ARCHIVE_OK);
    while (!g_str_equal(archive_entry_pathname(entry), name));
    char *text = g_malloc0(archive_entry_size(entry) + 1);
    ck_assert_int_gt(archive_read_data(zip, text, archive_entry_size(entry)), 0);
    archive_read_free(zip);
    return text;
}

static void save(Workbook *book)
{
    g_autoptr(GError) error = NULL;
    workbook_save(book, &error);
    assert_ok(error);
}

static const char *const texts[][2] = {
    {"=1+1", "<t>=1+1</t>"},
    {"000127", "<t>000127</t>"},
    {"a\xff\xef\xbf\xbf\x01-", "<t>a�-</t>"},
    {"<r><t>x</t></r>", "<t>&lt;r&gt;&lt;t&gt;x&lt;/t&gt;&lt;/r&gt;</t>"},
    {"_x0041_", "<t>_x005F_x0041_</t>"},
    {"a\r\nb", ">a\nb</t>"},
};

TEST_ROWS(text_stays_text, 2 * G_N_ELEMENTS(texts))
{
    WorkbookSize size = row % 2 ? WORKBOOK_LONG : WORKBOOK_SMALL;
    g_autofree char *path = test_path("book.xlsx");
    g_autoptr(Workbook) book = workbook_open(path, texts[row / 2][0], size, NULL);
    workbook_text(book, AT(workbook_sheet(book, "Лист"), 0, 0), texts[row / 2][0], STYLE_TEXT);
    save(book);
    g_autofree char *xml =
        part_of(path, size == WORKBOOK_LONG ? "xl/worksheets/sheet1.xml" : "xl/sharedStrings.xml");
    assert_contains(xml, texts[row / 2][1]);
}

TEST(a_long_text_is_cut_at_what_a_cell_holds)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < 20000; i++)
        g_string_append(text, "😀");
    g_autofree char *path = test_path("book.xlsx");
    g_autoptr(Workbook) book = workbook_open(path, "", WORKBOOK_SMALL, NULL);
    workbook_text(book, AT(workbook_sheet(book, "a"), 0, 0), text->str, STYLE_WRAPPED);
    save(book);
    g_autofree char *xml = part_of(path, "xl/sharedStrings.xml");
    ck_assert_int_eq(strstr(xml, "</t>") - strstr(xml, "😀"), 32767 / 2 * strlen("😀"));
}

TEST(sheet_names_are_valid_and_unique)
{
    static const char *const names[][2] = {
        {"ИВТ-1", "'ИВТ-1'!"},
        {"ивт-1", "'ивт-1 (2)'!"},
        {"'a/b[c]:?*\\'", "'`a_b_c_____`'!"},
        {"", "'_'!"},
        {"History", "'History (2)'!"},
        {"абвгдеёжзийклмнопрстуфхцчшщъыьэюя", "'абвгдеёжзийклмнопрстуфхцчшщъыьэ'!"},
        {"абвгдеёжзийклмнопрстуфхцчшщъыьэ!!", "'абвгдеёжзийклмнопрстуфхцчшщ (2)'!"},
    };
    g_autofree char *path = test_path("book.xlsx");
    g_autoptr(Workbook) book = workbook_open(path, "", WORKBOOK_SMALL, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *prefix = workbook_sheet_prefix(workbook_sheet(book, names[i][0]));
        ck_assert_str_eq(prefix, names[i][1]);
    }
    save(book);
}

static void *write_form(void *path)
{
    g_autofree char *long_option = g_strnfill(300, 'x');
    g_autoptr(Workbook) book = workbook_open(path, "Бланк", WORKBOOK_SMALL, NULL);
    lxw_worksheet *sheet = workbook_sheet(book, "Ответы");
    workbook_header(book, AT(sheet, 0, 0), (WorkbookColumn[]){{"ФИО", 30}, {"Балл", 8}}, 2, 3, 1);
    workbook_formula(book, AT(sheet, 1, 0), "=2+3", 5, STYLE_NUMBER | STYLE_RIGHT);
    workbook_formula_text(book, AT(sheet, 1, 1), "=\"<\"", "<", STYLE_NUMBER);
    workbook_number(book, AT(sheet, 2, 0), NAN, STYLE_PERCENT);
    workbook_merged(book, AT(sheet, 4, 0), 2, "Итог", STYLE_NOTE);
    workbook_choices(book, AT(sheet, 3, 1), (const char *[]){"да", long_option, NULL});
    return GINT_TO_POINTER(workbook_save(book, NULL));
}

TEST(writes_headers_formulas_and_lists)
{
    g_autofree char *path = test_path("form.xlsx");
    ck_assert(write_form(path));
    g_autofree char *xml = part_of(path, "xl/worksheets/sheet1.xml");
    assert_contains(xml, "<pane xSplit=\"1\" ySplit=\"1\"");
    assert_contains(xml, "<autoFilter ref=\"A1:B4\"");
    assert_contains(xml, "<f>2+3</f><v>5</v>");
    assert_contains(xml, "<v>&lt;</v>");
    assert_contains(xml, "<mergeCell ref=\"A5:B5\"");
    assert_contains(xml, "<formula1>'lists'!$A$1:$A$2</formula1>");
    ck_assert_ptr_null(strcasestr(xml, "nan"));
    g_autofree char *sheets = part_of(path, "xl/workbook.xml");
    assert_contains(sheets, "state=\"hidden\"");
}

TEST(threads_write_the_same_bytes)
{
    enum { THREADS = 8 };
    g_autofree char *first_path = test_path("first.xlsx");
    ck_assert(write_form(first_path));
    g_autofree char *dates = part_of(first_path, "docProps/core.xml");
    assert_contains(dates, "2000-01-01T00:00:00Z");

    char *paths[THREADS];
    GThread *threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        paths[i] = g_strdup_printf("%s.%d", first_path, i);
        threads[i] = g_thread_new(NULL, write_form, paths[i]);
    }
    g_autoptr(GMappedFile) first = g_mapped_file_new(first_path, FALSE, NULL);
    g_autoptr(GBytes) expected = g_mapped_file_get_bytes(first);
    for (int i = 0; i < THREADS; i++) {
        ck_assert(g_thread_join(threads[i]));
        g_autoptr(GMappedFile) file = g_mapped_file_new(paths[i], FALSE, NULL);
        g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
        ck_assert(g_bytes_equal(bytes, expected));
        g_free(paths[i]);
    }
}

/* The sheet's XML is over the limit on a file's size, while the packed workbook is not. */
TEST(a_part_that_did_not_fit_is_an_error)
{
    g_autofree char *path = test_path("book.xlsx");
    g_autoptr(Workbook) book = workbook_open(path, "", WORKBOOK_SMALL, NULL);
    lxw_worksheet *sheet = workbook_sheet(book, "a");
    for (int i = 0; i < 5000; i++)
        workbook_number(book, AT(sheet, i, 0), 1, STYLE_NUMBER);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100000, 100000});
    g_autoptr(GError) error = NULL;
    ck_assert(!workbook_save(book, &error));
    assert_error(error, "is full");
    ck_assert(!g_file_test(path, G_FILE_TEST_EXISTS));
}

TEST(a_lost_cell_is_an_error)
{
    g_autofree char *path = test_path("book.xlsx");
    g_autoptr(Workbook) book = workbook_open(path, "", WORKBOOK_SMALL, NULL);
    workbook_number(book, AT(workbook_sheet(book, "a"), 0, 65536), 1, STYLE_NUMBER);
    g_autoptr(GError) error = NULL;
    ck_assert(!workbook_save(book, &error));
    assert_error(error, "out of range");
}

TEST(quotes_text_in_a_formula)
{
    g_autoptr(GString) formula = g_string_new("=");
    workbook_append_quoted(formula, "\"&A1");
    ck_assert_str_eq(formula->str, "=\"\"\"&A1\"");
}

TEST(a_row_grows_with_its_text)
{
    ck_assert_double_eq(workbook_text_height("один два", 11), 18);
    ck_assert_double_eq(workbook_text_height("один два три\nя", 11), 48);
    ck_assert_double_eq(workbook_text_height("мультипроцессор", 11), 33);
}
