#include "grader/reports/backup.h"

#include <glib/gstdio.h>

#include "base/array.h"
#include "base/disk.h"
#include "base/error.h"
#include "base/output.h"

#define FOLDER "results/backup"

typedef struct {
    char *relative;
    char *digest; /* as it was found; NULL when there was no file */
    char *copy;   /* the path of its backup, or NULL */
} Watched;

struct Backups {
    const char *dir;
    Staging *staging;
    json_t *written; /* digests by path; a file leaves it on being watched */
    GArray *watched;
};

static void watched_clear(void *data)
{
    Watched *file = data;
    g_free(file->relative);
    g_free(file->digest);
    g_free(file->copy);
}

Backups *backups_new(const char *dir, Staging *staging, json_t *digests)
{
    Backups *backups = g_new(Backups, 1);
    *backups = (Backups){dir, staging, digests, ARRAY_NEW(Watched, watched_clear)};
    return backups;
}

void backups_free(Backups *backups)
{
    if (!backups)
        return;
    g_array_unref(backups->watched);
    g_free(backups);
}

/* Leaves `bytes` NULL when there is no such file. */
static bool load(const char *path, GBytes **bytes, GError **error)
{
    return !g_file_test(path, G_FILE_TEST_IS_REGULAR) || (*bytes = disk_map(path, error)) ||
           FAIL_AROUND(error, "place.file", ARG("file", path));
}

static char *digest_of(GBytes *bytes)
{
    return bytes ? g_compute_checksum_for_bytes(G_CHECKSUM_MD5, bytes) : NULL;
}

/* Named by the time of the edit and by the content, so that no copy ever replaces another. */
static char *copy_path(const char *dir, const char *path, const char *digest)
{
    GStatBuf status = {0};
    g_stat(path, &status);
    g_autoptr(GDateTime) edited = g_date_time_new_from_unix_local(status.st_mtime);
    g_autofree char *time = edited ? g_date_time_format(edited, "%Y-%m-%d_%H-%M") : g_strdup("");
    g_autofree char *name = g_path_get_basename(path);
    const char *extension = strrchr(name, '.') ? strrchr(name, '.') : "";
    g_autofree char *relative =
        g_strdup_printf(FOLDER "/%.*s_%s_%.8s%s", (int)(strlen(name) - strlen(extension)), name,
                        time, digest, extension);
    return g_build_filename(dir, relative, NULL);
}

/* Unlike a report it cannot be made again, so it is on the disk before the original goes. */
static bool write_copy(Staging *staging, const char *path, GBytes *bytes, GError **error)
{
    g_autofree char *staged = staging_add(staging, path);
    if (!output_write_bytes(staged, bytes, error))
        return false;
    output_flush(staged);
    return true;
}

bool backups_watch(Backups *backups, const char *relative, bool *edited, GError **error)
{
    g_autofree char *path = g_build_filename(backups->dir, relative, NULL);
    g_autoptr(GBytes) bytes = NULL;
    if (!load(path, &bytes, error))
        return false;

    Watched file = {g_strdup(relative), digest_of(bytes)};
    *edited = bytes && g_strcmp0(file.digest, json_get_text(backups->written, relative)) != 0;
    if (*edited)
        file.copy = copy_path(backups->dir, path, file.digest);
    g_array_append_val(backups->watched, file);
    json_object_del(backups->written, file.relative);
    return !*edited || write_copy(backups->staging, file.copy, bytes, error);
}

bool backups_finish(Backups *backups, GPtrArray *notes, GError **error)
{
    guint wanted = backups->watched->len;
    for (void *left; (left = json_object_iter(backups->written));) {
        const char *relative = json_object_iter_key(left);
        bool edited;
        /* The digests may come from anywhere, so their paths do not get to leave the folder. */
        if (strstr(relative, "../"))
            json_object_del(backups->written, relative);
        else if (!backups_watch(backups, relative, &edited, error))
            return false;
    }

    for (guint i = 0; i < backups->watched->len; i++) {
        const Watched *file = &g_array_index(backups->watched, Watched, i);
        g_autofree char *path = g_build_filename(backups->dir, file->relative, NULL);
        g_autofree char *fresh = staging_find(backups->staging, path);
        g_autoptr(GBytes) bytes = NULL;
        if (i < wanted && !load(fresh, &bytes, error))
            return false;
        g_autofree char *digest = digest_of(bytes);
        if (digest)
            json_object_set_new(backups->written, file->relative, json_string(digest));

        /* What an interrupted run wrote is not among the digests, and only looks edited. */
        if (file->copy && g_strcmp0(digest, file->digest) == 0)
            staging_remove(backups->staging, file->copy);
        else if (file->copy)
            g_ptr_array_add(
                notes, MESSAGE("gradebook.backed-up", ARG("file", path), ARG("copy", file->copy)));
    }
    return true;
}
