/* Each path has one change, which notes how far it has got: staged, the old file moved aside, the
 * new one placed. A folder that is not there yet is filled under a hidden name and placed whole.
 * Undoing goes through the changes backwards. After a crash only the hidden names remain, and
 * staging_sweep() tells from them what to remove and what to put back. */
#include "base/staging.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/array.h"
#include "base/error.h"
#include "base/output.h"
#include "base/record_file.h"
#include "base/scratch.h"

#define ASIDE_PREFIX ".gpuexam-old-"

typedef struct {
    char *path, *staged;
    bool placed;
} NewFolder;

typedef struct {
    char *path;   /* as the caller gave it */
    char *target; /* where that leads, if it is a link */
    char *staged; /* NULL for a file that is to be removed */
    char *aside;  /* the old file, once it has been moved away */
    bool placed;
    NewFolder *folder; /* that it is staged in, if any */
} StagedChange;

struct Staging {
    GMutex lock;
    GPtrArray *changes;
    GHashTable *by_path;
    GPtrArray *new_folders; /* of NewFolder; none is inside another */
};

static void change_free(void *data)
{
    StagedChange *change = data;
    g_free(change->path);
    g_free(change->target);
    g_free(change->staged);
    g_free(change->aside);
    g_free(change);
}

static void new_folder_free(void *data)
{
    NewFolder *folder = data;
    if (folder->placed)
        (void)rename(folder->path, folder->staged);
    scratch_remove_tree(folder->staged);
    g_free(folder->path);
    g_free(folder->staged);
    g_free(folder);
}

Staging *staging_new(void)
{
    Staging *staging = g_new(Staging, 1);
    *staging = (Staging){
        .changes = g_ptr_array_new_with_free_func(change_free),
        .by_path = g_hash_table_new(g_str_hash, g_str_equal),
        .new_folders = g_ptr_array_new_with_free_func(new_folder_free),
    };
    g_mutex_init(&staging->lock);
    return staging;
}

static void change_undo(const StagedChange *change)
{
    if (change->aside)
        rename(change->aside, change->target);
    else if (change->placed)
        unlink(change->target);
    if (change->staged)
        unlink(change->staged);
}

void staging_free(Staging *staging)
{
    if (!staging)
        return;
    for (guint i = staging->changes->len; i-- > 0;)
        change_undo(staging->changes->pdata[i]);
    g_hash_table_unref(staging->by_path);
    g_ptr_array_unref(staging->changes);
    g_ptr_array_unref(staging->new_folders);
    g_mutex_clear(&staging->lock);
    g_free(staging);
}

static char *with_prefix(const char *path, const char *prefix)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    return g_strconcat(folder, "/", prefix, name, NULL);
}

static NewFolder *find_new_folder(const Staging *staging, const char *path)
{
    PTR_ARRAY_FOREACH (NewFolder, folder, staging->new_folders)
        if (g_str_has_prefix(path, folder->path) && path[strlen(folder->path)] == '/')
            return folder;
    return NULL;
}

/* The outermost folder around `path` that does not exist; NULL when all do. */
static NewFolder *start_new_folder(Staging *staging, const char *path)
{
    g_autofree char *parent = g_path_get_dirname(path);
    if (g_str_equal(parent, path) || g_file_test(parent, G_FILE_TEST_EXISTS))
        return NULL;
    NewFolder *folder = start_new_folder(staging, parent);
    if (!folder) {
        folder = g_new(NewFolder, 1);
        *folder = (NewFolder){g_strdup(parent), with_prefix(parent, OUTPUT_STAGED_PREFIX)};
        scratch_remove_tree(folder->staged); /* a killed process's */
        g_ptr_array_add(staging->new_folders, folder);
    }
    return folder;
}

/* The change to `path`, cleared of what was asked for before. */
static StagedChange *fresh_change(Staging *staging, const char *path)
{
    StagedChange *change = g_hash_table_lookup(staging->by_path, path);
    if (!change) {
        change = g_new(StagedChange, 1);
        *change = (StagedChange){.path = g_strdup(path)};
        g_ptr_array_add(staging->changes, change);
        g_hash_table_insert(staging->by_path, change->path, change);
    }
    change_undo(change);
    g_clear_pointer(&change->target, g_free);
    g_clear_pointer(&change->staged, g_free);
    change->folder = NULL;
    return change;
}

/* A link to the record is left for base/output.h to refuse, under the link's own name. */
static char *follow_link(const char *path)
{
    struct stat status;
    bool follows = g_file_test(path, G_FILE_TEST_IS_SYMLINK) && stat(path, &status) == 0 &&
                   !record_file_is_held(&status);
    g_autofree char *real = follows ? realpath(path, NULL) : NULL;
    return g_strdup(real ? real : path);
}

char *staging_add(Staging *staging, const char *path)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&staging->lock);
    StagedChange *change = fresh_change(staging, path);
    NewFolder *folder = find_new_folder(staging, path) ?: start_new_folder(staging, path);
    change->folder = folder;
    change->target = folder ? g_strdup(path) : follow_link(path);
    change->staged = folder ? g_strconcat(folder->staged, path + strlen(folder->path), NULL)
                            : with_prefix(change->target, OUTPUT_STAGED_PREFIX);
    return g_strdup(change->staged);
}

void staging_remove(Staging *staging, const char *path)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&staging->lock);
    fresh_change(staging, path)->target = g_strdup(path);
}

char *staging_find(Staging *staging, const char *path)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&staging->lock);
    const StagedChange *change = g_hash_table_lookup(staging->by_path, path);
    return g_strdup(change && change->staged ? change->staged : path);
}

static bool move_aside(StagedChange *change)
{
    struct stat old;
    if (lstat(change->target, &old) != 0 || S_ISDIR(old.st_mode))
        return true;
    g_autofree char *aside = with_prefix(change->target, ASIDE_PREFIX);
    if (rename(change->target, aside) != 0)
        return false;
    change->aside = g_steal_pointer(&aside);
    return true;
}

/* When something else has made the folder meanwhile, the files go into it one by one. */
static bool place_with_folder(const StagedChange *change)
{
    NewFolder *folder = change->folder;
    folder->placed = folder->placed || rename(folder->staged, folder->path) == 0;
    if (!folder->placed && g_file_test(change->staged, G_FILE_TEST_EXISTS)) {
        g_autofree char *parent = g_path_get_dirname(change->target);
        g_mkdir_with_parents(parent, 0777);
    }
    return folder->placed;
}

/* Leaves the cause of a failure in errno. */
static bool change_apply(StagedChange *change)
{
    if (!change->staged)
        return move_aside(change);
    if (change->folder && place_with_folder(change))
        return true;
    change->placed =
        renameat2(AT_FDCWD, change->staged, AT_FDCWD, change->target, RENAME_NOREPLACE) == 0;
    if (change->placed || !g_file_test(change->staged, G_FILE_TEST_EXISTS))
        return true;
    change->placed = move_aside(change) && rename(change->staged, change->target) == 0;
    return change->placed;
}

bool staging_publish(Staging *staging, GError **error)
{
    for (guint i = 0; i < staging->changes->len; i++) {
        StagedChange *change = staging->changes->pdata[i];
        if (change_apply(change))
            continue;
        g_autoptr(Message) cause = error_from_errno(errno);
        return FAIL(error, "system.cannot-write", ARG("file", change->path), ARG("cause", cause));
    }
    return true;
}

void staging_keep(Staging *staging)
{
    for (guint i = 0; i < staging->changes->len; i++) {
        const StagedChange *change = staging->changes->pdata[i];
        if (change->aside)
            unlink(change->aside);
    }
    PTR_ARRAY_FOREACH (NewFolder, folder, staging->new_folders)
        folder->placed = false; /* or freeing would take it back */
    g_hash_table_remove_all(staging->by_path);
    g_ptr_array_set_size(staging->changes, 0);
    g_ptr_array_set_size(staging->new_folders, 0);
}

/* A file that was moved aside and never replaced may hold what somebody typed, so it goes back. */
static void settle_aside(const char *folder, const char *name)
{
    g_autofree char *aside = g_build_filename(folder, name, NULL);
    g_autofree char *target = g_build_filename(folder, name + strlen(ASIDE_PREFIX), NULL);
    if (g_file_test(target, G_FILE_TEST_EXISTS))
        unlink(aside);
    else
        rename(aside, target);
}

void staging_sweep(const char *folder, int depth)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        const char *name = entry->d_name;
        bool may_be_folder = entry->d_type == DT_DIR || entry->d_type == DT_UNKNOWN;
        if (g_str_has_prefix(name, ASIDE_PREFIX)) {
            settle_aside(folder, name);
        } else if (output_is_unfinished(name)) {
            g_autofree char *unfinished = g_build_filename(folder, name, NULL);
            scratch_remove_tree(unfinished);
        } else if (depth > 0 && may_be_folder && name[0] != '.') {
            g_autofree char *inner = g_build_filename(folder, name, NULL);
            staging_sweep(inner, depth - 1);
        }
    }
    closedir(listing);
}
