#include "tests/support/test.h"

#include <unistd.h>

GPtrArray *test_read_tsv(const char *path)
{
    g_autofree char *text = NULL;
    ck_assert_msg(g_file_get_contents(path, &text, NULL, NULL), "cannot read %s", path);

    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    GPtrArray *rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    for (char **line = lines + 1; *line; line++)
        if (**line)
            g_ptr_array_add(rows, g_strsplit(*line, "\t", -1));
    ck_assert_uint_gt(rows->len, 0);
    return rows;
}

char *test_path(const char *name)
{
    g_autofree char *folder = g_strdup_printf("%s/%d", g_getenv("TEST_SCRATCH"), getpid());
    ck_assert_int_eq(g_mkdir_with_parents(folder, 0700), 0);
    return g_build_filename(folder, name, NULL);
}

int test_count_entries(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    int count = 0;
    while (g_dir_read_name(listing))
        count++;
    return count;
}

char *test_write(const char *name, const char *text)
{
    char *path = test_path(name);
    g_autofree char *folder = g_path_get_dirname(path);
    ck_assert_int_eq(g_mkdir_with_parents(folder, 0700), 0);
    ck_assert(g_file_set_contents(path, text, -1, NULL));
    return path;
}
