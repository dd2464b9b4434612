#include "formats/files/input.h"

#include <sys/stat.h>
#include <unistd.h>

#include "document/wording.h"
#include "tests/support/book.h"
#include "tests/support/test.h"

#define FIXTURES "tests/formats/fixtures/"

enum { MB = 1 << 20 };

static void note(const InputFile *file, void *out)
{
    g_autofree char *said = file->bytes
                                ? g_strdup_printf("%zu", g_bytes_get_size(file->bytes))
                                : wording_message(wording_builtin(LANGUAGE_EN), file->fault);
    g_string_append_printf(out, "%s: %s\n", file->name, said);
}

/* A line for each file below `path`: the rest of its name, and its size or its fault. */
static char *walk(const char *path)
{
    GString *out = g_string_new(NULL);
    input_walk(path, note, out);
    g_string_replace(out, path, "", 0);
    return g_string_free(out, FALSE);
}

static char *unpack(GBytes *bytes)
{
    GString *out = g_string_new(NULL);
    input_unpack(&(InputFile){"all.zip", bytes}, note, out);
    return g_string_free(out, FALSE);
}

/* The archive, with every member of the size `real` claiming another. */
static GBytes *claiming(GBytes *taken, guint32 real, guint32 claimed)
{
    size_t size;
    guint8 *data = g_bytes_unref_to_data(taken, &size);
    real = GUINT32_TO_LE(real);
    claimed = GUINT32_TO_LE(claimed);
    for (guint8 *at = data; (at = memmem(at, data + size - at, &real, sizeof real));)
        at = mempcpy(at, &claimed, sizeof claimed);
    return g_bytes_new_take(data, size);
}

TEST(a_folder_is_walked_in_order_and_nothing_hangs)
{
    g_autofree char *folder = test_path("inbox");
    g_mkdir_with_parents(folder, 0700);
    ck_assert_int_eq(chdir(folder), 0);
    ck_assert(!mkdir("b", 0700) && !mkfifo("pipe", 0600) && !symlink("..", "b/up") &&
              !symlink("self", "self") && !symlink("gone", "link"));
    const char *names[] = {"c", "b/\x8F\xF1\xE2\xE0", "a", "~$a", ".~lock.a#", "Thumbs.db"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        ck_assert(g_file_set_contents(names[i], "1", 1, NULL));
    ck_assert_int_eq(truncate("c", 128 * MB + 1), 0);

    g_autofree char *seen = walk(folder);
    ck_assert_str_eq(seen, "/a: 1\n/b/up: the link leads round in a circle\n/b/Пётр: 1\n"
                           "/c: the file is larger than 128 MB\n/link: no such file or folder\n"
                           "/pipe: this is a link, a pipe or a device, not an ordinary file\n"
                           "/self: the link leads round in a circle\n");
}

static const struct {
    const char *path, *seen;
} archives[] = {
    {FIXTURES "windows.zip", "/Тестов Пётр.txt: 2\n"},
    {FIXTURES "macos.zip", "/ответы/Тестовый.txt: 2\n"},
    {FIXTURES "password.zip",
     "/roster.csv: the file is protected by a password; save it without one\n"},
    {FIXTURES "calc.xls", ": 7168\n"},
};

TEST_ROWS(archives_of_other_systems_are_read, G_N_ELEMENTS(archives))
{
    g_autofree char *seen = walk(archives[row].path);
    ck_assert_str_eq(seen, archives[row].seen);
}

TEST(an_archive_of_nothing_is_a_fault)
{
    g_autoptr(GBytes) empty = test_zip((const char *[]){NULL});
    g_autoptr(GBytes) litter = TEST_ZIP("a/~$b.docx", "1");
    g_autofree char *seen_empty = unpack(empty), *seen_litter = unpack(litter);
    ck_assert_str_eq(seen_empty, "all.zip: the archive has no files\n");
    ck_assert_str_eq(seen_litter, seen_empty);
}

TEST(archives_nest_four_deep)
{
    g_autofree char *seen = walk(FIXTURES "nested.zip");
    ck_assert_str_eq(seen, "/2.zip/3.zip/4.zip/a.txt: 2\n"
                           "/2.zip/3.zip/4.zip/5.zip: archives are nested more than 4 deep\n");
}

static const struct {
    guint32 claimed;
    const char *seen;
} claims[] = {
    {128 * MB + 1, "all.zip/a: the file is larger than 128 MB\nall.zip/../b: 1\n"},
    {10, "all.zip/a: the file is damaged or cut short; get it again\nall.zip/../b: 1\n"},
    {4 * MB, "all.zip/a: the file is damaged or cut short; get it again\nall.zip/../b: 1\n"},
};

TEST_ROWS(a_false_or_huge_size_stops_one_member_only, G_N_ELEMENTS(claims))
{
    g_autofree char *text = g_strnfill(3000001, 'x');
    g_autoptr(GBytes) zip =
        claiming(TEST_ZIP("a", text, "../b", "1"), 3000001, claims[row].claimed);
    g_autofree char *seen = unpack(zip);
    ck_assert_str_eq(seen, claims[row].seen);
}

TEST(sizes_are_added_up_before_anything_is_unpacked)
{
    g_autofree char *text = g_strnfill(70001, 'x');
    g_autoptr(GBytes) zip = claiming(TEST_ZIP("a", text, "b", text, "c", text), 70001, 100 * MB);
    g_autoptr(GBytes) book = claiming(TEST_ZIP("xl/workbook.xml", text), 70001, 256 * MB + 1);
    g_autofree char *seen = unpack(zip), *read = test_read_bytes(book);
    ck_assert_str_eq(seen, "all.zip: the file unpacks to more than 256 MB\n");
    ck_assert_str_eq(read, "error: the file unpacks to more than 256 MB");
}

TEST(members_are_counted)
{
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    for (int i = 0; i < 2 * 50001; i++)
        g_ptr_array_add(members, i % 2 ? "" : "a");
    g_ptr_array_add(members, NULL);
    g_autoptr(GBytes) zip = test_zip((const char *const *)members->pdata);
    g_autofree char *seen = unpack(zip);
    ck_assert_str_eq(seen, "all.zip: the archive has more than 50000 files\n");
}
