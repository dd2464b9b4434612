#include "formats/files/input.h"

#include <gsf/gsf.h>

#include <sys/stat.h>

#include "formats/files/file_type.h"
#include "tests/support/book.h"
#include "tests/support/test.h"

#define FIXTURES "tests/formats/fixtures/"
#define BYTES(text) text, sizeof(text) - 1

TEST_ROWS(a_roster_is_the_same_in_every_encoding, 5)
{
    static const char *const endings[] = {"", "-CP1251", "-UTF-16", "-KOI8-R", "-CP866"};
    bool is_rare = row >= 3;
    g_autofree char *path = g_strconcat(FIXTURES "roster", endings[row], ".csv", NULL);
    g_autofree char *cells = test_read_file(path);
    g_autofree char *text = input_load_text(path, NULL);
    g_autofree char *expected = g_strconcat("1:ФИО|Группа\n2:Тестова Ёлка Примеровна|ГР-1\n",
                                            is_rare ? "! input.rare-encoding\n" : "", NULL);
    ck_assert_str_eq(cells, expected);
    ck_assert_str_eq(text, "ФИО;Группа\nТестова Ёлка Примеровна;ГР-1\n");
}

TEST(utf16_with_no_mark_needs_its_name)
{
    g_autoptr(GBytes) bytes = input_load(FIXTURES "roster-UTF-16BE.csv", NULL);
    g_autofree char *said = test_read_bytes(bytes);
    assert_contains(said, "--encoding");
    g_autoptr(Book) book = input_read(bytes, "utf-16be", NULL);
    g_autofree char *cells = test_book_text(book);
    ck_assert_str_eq(cells, "1:ФИО|Группа\n2:Тестова Ёлка Примеровна|ГР-1\n");
}

TEST_ROWS(a_workbook_is_the_same_in_every_format, 3)
{
    static const char *const paths[] = {FIXTURES "calc.xlsx", FIXTURES "calc.ods",
                                        FIXTURES "calc.xls"};
    g_autofree char *text = test_read_file(paths[row]);
    ck_assert_str_eq(text, "[Ответы]\n1:text|Тестова Ёлка\n2:number|<n>0.3\n3:percent|<p>28.125%\n"
                           "4:id|<n>000127\n5:fraction|<n>0.75\n6:date|<d>2026-04-03\n"
                           "7:moment|<d>2026-01-31 10:23:00\n8:formula|<n>0.75\n"
                           "9:error|<l>#DIV/0!\n10:nothing\n11:lines|a\nb\n20:merged||<n>8|<n>8\n"
                           "(Списки)\n1:скрыто\n");
}

TEST_ROWS(a_workbook_keeps_struck_and_raised_text_apart, 3)
{
    static const char *const paths[] = {FIXTURES "marked.xlsx", FIXTURES "marked.ods",
                                        FIXTURES "marked.xls"};
    g_autofree char *text = test_read_file(paths[row]);
    ck_assert_str_eq(text, "[a]\n1:part|8~4~\n2:number|~4~\n3:text|~Тестов~\n"
                           "4:all but a part|8~4~\n5:raised|2^5\n(6):hidden\n"
                           "7:picture|" PICTURE_MARK "\n8:||(hidden column)\n"
                           "9:percent|<p>7500%\n");
}

TEST_ROWS(a_document_keeps_struck_hidden_and_raised_text_apart, 4)
{
    static const char *const paths[] = {FIXTURES "marked.docx", FIXTURES "marked.odt",
                                        FIXTURES "marked.doc", FIXTURES "marked.rtf"};
    g_autofree char *text = test_read_file(paths[row]);
    ck_assert_str_eq(text, "1:struck 8~4~\n2:by a style 8~4~\n3:8~4~\n4:hidden 8\n5:raised 2^5\n"
                           "6:by a style 2^10\n7:lowered 11_2\n8:picture " PICTURE_MARK "\n"
                           "9:equation (40+2^3)/64=0,75\n! input.pictures\n");
}

TEST_ROWS(a_book_names_the_encoding_of_its_text, 3)
{
    static const char *const paths[] = {FIXTURES "roster.csv", FIXTURES "roster-KOI8-R.csv",
                                        FIXTURES "calc.xlsx"};
    static const char *const encodings[] = {"UTF-8", "KOI8-R", NULL};
    g_autoptr(GBytes) bytes = input_load(paths[row], NULL);
    g_autoptr(Book) book = input_read(bytes, NULL, NULL);
    ck_assert_pstr_eq(book->encoding, encodings[row]);
}

/* In UTF-8 the second is twice its size on disk. */
TEST_ROWS(a_text_of_nine_megabytes_is_read, 2)
{
    const char *word = row ? "\xED\xE8\xF2\xFC \xE2\xE0\xF0\xEF " : "one warp ";
    g_autofree char *line = test_repeat("", word, 100, "\n");
    char *text = test_repeat("", line, 10000, "");
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
    g_autoptr(Book) book = input_read(bytes, NULL, NULL);
    ck_assert_ptr_nonnull(book);
    ck_assert_int_eq(book->sheets[0].count, 10000);
}

static const struct {
    const char *bytes;
    size_t size;
    InputKind kind;
    const char *error;
} refusals[] = {
    {BYTES(""), INPUT_BOOK, "the file is empty"},
    {BYTES("\xEF\xBB\xBF \r\n"), INPUT_BOOK, "the file is empty"},
    {BYTES("%PDF-1.7\n"), INPUT_PICTURE, "pdftohtml could not read the file"},
    {BYTES("\xFF\xD8\xFF\xE0"), INPUT_PICTURE, "only be read by a person"},
    {BYTES("\0\0\0\030ftypheic"), INPUT_PICTURE, "only be read by a person"},
    {BYTES("\r\n<?xml version='1.0'?><Workbook/>"), INPUT_BOOK, "this is XML or a web archive"},
    {BYTES("Rar!\x1A\7\0"), INPUT_BOOK, "only ZIP archives are read"},
    {BYTES("7z\xBC\xAF\x27\x1C"), INPUT_BOOK, "only ZIP archives are read"},
    {BYTES("PK\3\4\x14\0"), INPUT_ARCHIVE, "damaged or cut short"},
};

TEST_ROWS(what_cannot_be_read_is_named, G_N_ELEMENTS(refusals))
{
    g_autoptr(GBytes) bytes = g_bytes_new(refusals[row].bytes, refusals[row].size);
    g_autofree char *text = test_read_bytes(bytes);
    assert_contains(text, refusals[row].error);
    ck_assert_int_eq(input_kind(bytes), refusals[row].kind);
}

static const struct {
    const char *stream;
    FileType type;
    int other_streams;
} ole_files[] = {
    {"WordDocument", FILE_DOC},       {"EncryptedPackage", FILE_ENCRYPTED},
    {"WORKBOOK", FILE_XLS},           {"\005SummaryInformation", FILE_OTHER_OFFICE},
    {"WordDocument", FILE_DOC, 1000}, {"WordDocument", FILE_DAMAGED, 8192},
};

static void add_stream(GsfOutfile *folder, const char *name)
{
    GsfOutput *stream = gsf_outfile_new_child(folder, name, FALSE);
    gsf_output_puts(stream, "content");
    gsf_output_close(stream);
    g_object_unref(stream);
}

/* Each has a Word document embedded in it, which must not decide. */
TEST_ROWS(an_ole_file_is_told_by_its_own_streams, G_N_ELEMENTS(ole_files))
{
    GsfOutput *memory = gsf_output_memory_new();
    GsfOutfile *root = gsf_outfile_msole_new(memory);
    add_stream(root, ole_files[row].stream);
    GsfOutput *object = gsf_outfile_new_child(root, "MBD0001", TRUE);
    add_stream(GSF_OUTFILE(object), "WordDocument");
    for (int i = 0; i < ole_files[row].other_streams; i++) {
        g_autofree char *name = g_strdup_printf("%05d", ole_files[row].other_streams - i);
        add_stream(GSF_OUTFILE(object), name);
    }
    gsf_output_close(object);
    gsf_output_close(GSF_OUTPUT(root));
    g_autoptr(GBytes) bytes = g_bytes_new(gsf_output_memory_get_bytes(GSF_OUTPUT_MEMORY(memory)),
                                          gsf_output_size(memory));
    g_object_unref(object);
    g_object_unref(root);
    g_object_unref(memory);
    ck_assert_int_eq(file_type_of(bytes), ole_files[row].type);
}

TEST(a_text_may_start_like_a_picture)
{
    g_autoptr(GBytes) bytes = g_bytes_new(BYTES("BM-21;Testov\n"));
    g_autofree char *text = test_read_bytes(bytes);
    ck_assert_str_eq(text, "1:BM-21|Testov\n");
}

/* A changed byte may fall where nothing reads it, but it must never change a cell unnoticed. */
TEST_ROWS(damage_never_gives_other_cells, 3)
{
    static const char *const paths[] = {FIXTURES "calc.xlsx", FIXTURES "calc.ods",
                                        FIXTURES "writer.docx"};
    g_autoptr(GBytes) whole = input_load(paths[row], NULL);
    g_autofree char *expected = test_read_bytes(whole);
    g_autoptr(GRand) random = g_rand_new_with_seed(row);
    size_t size = g_bytes_get_size(whole);
    for (int round = 0; round < 1000; round++) {
        guint8 *data = g_memdup2(g_bytes_get_data(whole, NULL), size);
        int place = g_rand_int_range(random, 4, (int)size);
        data[place] ^= g_rand_int_range(random, 1, 256);
        g_autoptr(GBytes) damaged = g_bytes_new_take(data, round % 10 ? size : (size_t)place);
        g_autofree char *text = test_read_bytes(damaged);
        bool noticed = g_str_has_prefix(text, "error: ") || strstr(text, "<l>#REF!");
        ck_assert_msg(noticed || g_str_equal(text, expected), "byte %d: %s", place, text);
    }
}

TEST(loading_names_the_file_and_never_waits)
{
    g_autofree char *pipe = test_path("pipe");
    ck_assert_int_eq(mkfifo(pipe, 0600), 0);
    g_autoptr(GBytes) nothing = input_load(pipe, NULL);
    ck_assert_uint_eq(g_bytes_get_size(nothing), 0);

    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(input_load("tests", &error));
    assert_error(error, "cannot read tests: it is a folder");
    g_clear_error(&error);
    ck_assert_ptr_null(input_load_text(FIXTURES "calc.xls", &error));
    assert_error(error, "calc.xls: this is not text");
}
