/* A backup is built in a hidden folder beside its target, flushed to the disk, and then renamed, so
 * the target is either whole or absent. */
#include "exam/copy.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

#include "base/array.h"
#include "base/error.h"
#include "base/output.h"
#include "base/scratch.h"
#include "exam/labs/lab_folder.h"
#include "exam/tasks/task_file.h"
#include "formats/files/input.h"

/* A backup is made under this name beside its target, so the next one clears a killed one's. */
#define UNFINISHED_FOLDER ".gpuexam-backup"

enum { FOLDER_DEPTH = 4 };

/* Does nothing when there is no such file, nor for a folder that lies deeper than `depth`. */
static bool copy(const Exam *exam, const char *relative, const char *dir, int depth, GError **error)
{
    g_autofree char *from = exam_path(exam, relative);
    if (g_file_test(from, G_FILE_TEST_IS_REGULAR)) {
        g_autofree char *to = g_build_filename(dir, relative, NULL);
        g_autoptr(GBytes) bytes = input_load(from, error);
        return bytes && output_write_bytes(to, bytes, error);
    }
    g_autoptr(GDir) folder = depth > 0 ? g_dir_open(from, 0, NULL) : NULL;
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *inner = g_build_filename(relative, name, NULL);
        if (!copy(exam, inner, dir, depth - 1, error))
            return false;
    }
    return true;
}

/* The borrowed values of the tasks' settings. Which name files is up to the kinds, so any may. */
static GPtrArray *possible_paths(const Settings *settings)
{
    GPtrArray *paths = g_ptr_array_new();
    for (int task = 1; settings_task(settings, task); task++) {
        const GArray *entries = settings_task(settings, task)->section->entries;
        for (guint i = 0; i < entries->len; i++)
            g_ptr_array_add(paths, g_array_index(entries, IniEntry, i).value);
    }
    return paths;
}

static bool leads_outside(const char *path)
{
    return g_path_is_absolute(path) || strstr(path, "../");
}

GPtrArray *copy_source_paths(const Exam *exam)
{
    GPtrArray *sources = g_ptr_array_new();
    g_autoptr(GPtrArray) values = possible_paths(exam->settings);
    PTR_ARRAY_FOREACH (char, value, values) {
        g_autofree char *path = exam_path(exam, value);
        if (!leads_outside(value) && g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_ptr_array_add(sources, value);
    }
    for (const char *const *folder = WORDS("templates", TASKS_FOLDER, LABS_FOLDER); *folder;
         folder++)
        g_ptr_array_add(sources, (char *)*folder);
    return sources;
}

bool copy_sources(const Exam *exam, const char *dir, GError **error)
{
    g_autoptr(GPtrArray) sources = copy_source_paths(exam);
    PTR_ARRAY_FOREACH (const char, relative, sources)
        if (!copy(exam, relative, dir, FOLDER_DEPTH, error))
            return false;
    return true;
}

static void warn_of_outside_files(const Exam *exam, GPtrArray *warnings)
{
    g_autoptr(GPtrArray) paths = possible_paths(exam->settings);
    for (guint i = 0; i < paths->len; i++) {
        const char *value = paths->pdata[i];
        g_autofree char *path =
            g_path_is_absolute(value) ? g_strdup(value) : exam_path(exam, value);
        if (leads_outside(value) && g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_ptr_array_add(warnings, MESSAGE("backup.outside", ARG("file", value)));
    }
}

static int flush_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                       int type G_GNUC_UNUSED, struct FTW *place G_GNUC_UNUSED)
{
    return output_flush(path) ? 0 : -1;
}

/* Inner entries come first, and no link is followed. */
static bool flush_tree(const char *folder)
{
    return nftw(folder, flush_entry, FOLDER_DEPTH, FTW_DEPTH | FTW_PHYS) == 0;
}

static bool fail_to_write(const char *target, GError **error)
{
    g_autoptr(Message) cause = error_from_errno(errno);
    return FAIL(error, "system.cannot-write", ARG("file", target), ARG("cause", cause));
}

static bool is_vacant(const char *path)
{
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
    return listing ? !g_dir_read_name(listing) : !g_file_test(path, G_FILE_TEST_EXISTS);
}

static bool fill(const Exam *exam, const char *dir, GError **error)
{
    g_autofree char *settings = g_build_filename(dir, SETTINGS_FILE, NULL);
    g_autofree char *record = g_build_filename(dir, RECORD_FILE, NULL);
    return output_write(settings, exam->settings_text, strlen(exam->settings_text), error) &&
           copy_sources(exam, dir, error) && db_back_up(exam->record->db, record, error);
}

static bool make_backup(const Exam *exam, const char *unfinished, const char *target,
                        GError **error)
{
    /* It holds the secret and the key. */
    if (mkdir(unfinished, S_IRWXU) != 0)
        return fail_to_write(target, error);
    if (!fill(exam, unfinished, error))
        return FAIL_AROUND(error, "backup.failed", ARG("target", target));
    /* rename() itself refuses a target that has come to hold anything meanwhile. */
    return (flush_tree(unfinished) && rename(unfinished, target) == 0) ||
           fail_to_write(target, error);
}

bool copy_back_up(const Exam *exam, const char *target, GPtrArray *warnings, GError **error)
{
    if (!is_vacant(target))
        return FAIL(error, "backup.taken", ARG("target", target));
    g_autofree char *above = g_build_filename(target, "..", NULL);
    g_autofree char *parent = g_canonicalize_filename(above, NULL);
    if (g_mkdir_with_parents(parent, 0777) != 0)
        return fail_to_write(target, error);

    g_autofree char *unfinished = g_build_filename(parent, UNFINISHED_FOLDER, NULL);
    int lock = exam_lock_folder(parent);
    scratch_remove_tree(unfinished);
    bool made = make_backup(exam, unfinished, target, error);
    scratch_remove_tree(unfinished);
    output_flush(parent);
    if (lock >= 0)
        close(lock);
    warn_of_outside_files(exam, warnings);
    return made;
}
