#include "commands/out_path.h"

#include <sys/stat.h>

#include "base/array.h"
#include "base/error.h"
#include "exam/copy.h"

static bool is_same_file(const char *path, const char *other)
{
    struct stat a, b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

/* Whether `path` is that file or folder of the exam's, or lies in it. */
static bool is_within(const char *path, const Exam *exam, const char *name)
{
    g_autofree char *own = exam_path(exam, name);
    g_autofree char *outer = g_canonicalize_filename(path, NULL);
    for (char *slash; (slash = strrchr(outer, '/')); *slash = '\0')
        if (is_same_file(outer, own))
            return true;
    return false;
}

bool out_path_check(const Exam *exam, const char *out, bool secret, GError **error)
{
    g_autoptr(GPtrArray) own = copy_source_paths(exam);
    g_ptr_array_add(own, RECORD_FILE);
    g_ptr_array_add(own, SETTINGS_FILE);
    PTR_ARRAY_FOREACH (const char, name, own)
        if (g_file_test(out, G_FILE_TEST_IS_REGULAR) && is_within(out, exam, name))
            return FAIL(error, "export.own-file", ARG("file", out));
    return !secret || !is_within(out, exam, "papers") ||
           FAIL(error, "export.among-papers", ARG("file", out));
}
