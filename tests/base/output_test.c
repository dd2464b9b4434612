#include "base/output.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/support/test.h"

static void assert_holds(const char *path, const char *expected)
{
    g_autofree char *text = NULL;
    ck_assert(g_file_get_contents(path, &text, NULL, NULL));
    ck_assert_str_eq(text, expected);
}

static int files_beside(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return test_count_entries(folder);
}

TEST(makes_folders_and_replaces_a_file)
{
    g_autofree char *path = test_path("papers/ИВТ-1/paper.txt");
    ck_assert(output_write(path, "first", 5, NULL));
    ck_assert(output_write(path, "two", 3, NULL));
    assert_holds(path, "two");
    ck_assert_int_eq(files_beside(path), 1);
}

TEST(a_failed_write_keeps_the_old_file_and_leaves_nothing)
{
    g_autofree char *path = test_write("full/paper.txt", "old");
    static const char big[100000];
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){sizeof big / 2, sizeof big / 2});
    g_autoptr(GError) error = NULL;
    ck_assert(!output_write(path, big, sizeof big, &error));
    assert_error(error, "full/paper.txt");
    assert_holds(path, "old");
    ck_assert_int_eq(files_beside(path), 1);
}

TEST(a_staged_file_replaces_a_leftover_and_goes_when_it_fails)
{
    g_autofree char *path = test_write("staged/" OUTPUT_STAGED_PREFIX "paper.txt", "a leftover");
    ck_assert(output_write(path, "new", 3, NULL));
    assert_holds(path, "new");

    output_free(output_begin(path, NULL));
    ck_assert_int_eq(files_beside(path), 0);
}

TEST(says_why_it_cannot_write)
{
    g_autofree char *file = test_write("folder/file", "");
    g_autofree char *below_file = g_build_filename(file, "x", NULL);
    g_autofree char *folder = g_path_get_dirname(file);
    g_autoptr(GError) error = NULL;
    ck_assert(!output_write(below_file, "", 0, &error));
    assert_error(error, "not a folder");
    g_clear_error(&error);
    ck_assert(!output_write(folder, "", 0, &error));
    assert_error(error, "it is a folder");
}

TEST(a_link_stays_a_link_and_a_private_file_private)
{
    g_autofree char *file = test_write("key.txt", "old");
    g_autofree char *link = test_path("link.txt");
    ck_assert_int_eq(symlink(file, link), 0);
    chmod(file, 0600);
    ck_assert(output_write(link, "new", 3, NULL));
    assert_holds(file, "new");
    struct stat status;
    stat(file, &status);
    ck_assert_int_eq(status.st_mode & 0777, 0600);
}

TEST(a_pipe_is_written_to)
{
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    g_autofree char *path = g_strdup_printf("/dev/fd/%d", ends[1]);
    ck_assert(output_write(path, "text", 4, NULL));
    char text[5] = "";
    ck_assert_int_eq(read(ends[0], text, 4), 4);
    ck_assert_str_eq(text, "text");
}

static const char *const names[][2] = {
    {"Образцова Ёлка", "Образцова Ёлка"},
    {"../../etc/passwd", "_._.._etc_passwd"},
    {"<b>:\"a\\b|?*", "_b___a_b___"},
    {"", "_"},
    {" . ", "_"},
    {"-rf", "_rf"},
    {" a\n\tb. ", "a b"},
    {"con.txt", "_con.txt"},
    {"LPT1", "_LPT1"},
    {"Console", "Console"},
    {"Е\xcc\x88ж\x1b", "Ёж_"},
    {"a\xff", "a\xef\xbf\xbd"},
};

TEST_ROWS(file_names_suit_every_system, G_N_ELEMENTS(names))
{
    g_autofree char *name = output_file_name(names[row][0]);
    ck_assert_str_eq(name, names[row][1]);
}

TEST(a_long_name_is_cut_between_letters)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < 200; i++)
        g_string_append(text, "я");
    g_autofree char *name = output_file_name(text->str);
    ck_assert(g_utf8_validate(name, -1, NULL));
    ck_assert_uint_le(strlen(name), 120);
    ck_assert_uint_ge(strlen(name), 110);
}
