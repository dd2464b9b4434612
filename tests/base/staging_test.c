#include "base/staging.h"

#include <unistd.h>

#include "base/output.h"
#include "tests/support/test.h"

static void stage(Staging *staging, const char *name)
{
    g_autofree char *path = test_path(name), *staged = staging_add(staging, path);
    ck_assert(output_write(staged, name, strlen(name), NULL));
}

static void assert_holds(const char *name, const char *expected)
{
    g_autofree char *path = test_path(name), *text = NULL;
    ck_assert_msg(g_file_get_contents(path, &text, NULL, NULL), "%s is missing", name);
    ck_assert_str_eq(text, expected);
}

static int count_entries(const char *name)
{
    g_autofree char *path = test_path(name);
    return test_count_entries(path);
}

/* Beside top/old, there are to be top/new/a and top/new/inner/b. */
static Staging *stage_new_folder(void)
{
    g_free(test_write("top/old", "old"));
    Staging *staging = staging_new();
    stage(staging, "top/new/inner/b");
    stage(staging, "top/new/a");
    return staging;
}

TEST(a_new_folder_shows_only_once_it_is_published)
{
    Staging *staging = stage_new_folder();
    g_autofree char *folder = test_path("top/new");
    ck_assert(!g_file_test(folder, G_FILE_TEST_EXISTS));
    stage(staging, "top/new/dropped");
    g_autofree char *dropped = test_path("top/new/dropped");
    staging_remove(staging, dropped);

    ck_assert(staging_publish(staging, NULL));
    staging_keep(staging);
    staging_free(staging);
    assert_holds("top/new/a", "top/new/a");
    assert_holds("top/new/inner/b", "top/new/inner/b");
    ck_assert_int_eq(count_entries("top/new"), 2);
    ck_assert_int_eq(count_entries("top"), 2);
}

TEST_ROWS(a_new_folder_that_is_not_kept_leaves_nothing, 2)
{
    Staging *staging = stage_new_folder();
    ck_assert(row == 0 || staging_publish(staging, NULL));
    staging_free(staging);
    ck_assert_int_eq(count_entries("top"), 1);
}

TEST_ROWS(a_folder_that_someone_makes_meanwhile_keeps_their_files, 2)
{
    Staging *staging = stage_new_folder();
    g_free(test_write("top/new/notes", "mine"));
    g_free(test_write("top/new/a", "mine"));
    ck_assert(staging_publish(staging, NULL));
    assert_holds("top/new/inner/b", "top/new/inner/b");
    if (row == 1)
        staging_keep(staging);
    staging_free(staging);
    assert_holds("top/new/notes", "mine");
    assert_holds("top/new/a", row == 1 ? "top/new/a" : "mine");
    ck_assert_int_eq(count_entries("top"), 2);
}

TEST(what_a_killed_process_staged_is_not_published_with_the_folder)
{
    g_free(test_write("top/" OUTPUT_STAGED_PREFIX "new/leftover", "half"));
    g_autoptr(Staging) staging = stage_new_folder();
    ck_assert(staging_publish(staging, NULL));
    ck_assert_int_eq(count_entries("top/new"), 2);
}

TEST(a_folder_whose_name_only_starts_alike_is_another)
{
    g_autoptr(Staging) staging = stage_new_folder();
    stage(staging, "top/newer/c");
    ck_assert(staging_publish(staging, NULL));
    assert_holds("top/newer/c", "top/newer/c");
}

TEST(an_error_names_the_folder_as_it_is_going_to_be)
{
    g_autoptr(Staging) staging = stage_new_folder();
    g_autofree char *path = test_path("top/new/a/below"), *staged = staging_add(staging, path);
    g_autoptr(GError) error = NULL;
    ck_assert(!output_write(staged, "", 0, &error));
    assert_error(error, "top/new/a/below");
}

TEST(sweeping_clears_a_hidden_folder_and_follows_no_link_in_it)
{
    g_free(test_write("top/" OUTPUT_STAGED_PREFIX "new/inner/b", "half"));
    g_free(test_write("top/kept/a", "mine"));
    g_autofree char *top = test_path("top"),
                    *link = test_path("top/" OUTPUT_STAGED_PREFIX "new/link");
    ck_assert_int_eq(symlink("../kept", link), 0);
    staging_sweep(top, 0);
    ck_assert_int_eq(count_entries("top"), 1);
    assert_holds("top/kept/a", "mine");
}
