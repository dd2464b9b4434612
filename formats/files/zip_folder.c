#include "formats/files/zip_folder.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

#include "base/disk.h"
#include "base/error.h"
#include "document/docx/zip_writer.h"

static bool add_entry(ZipWriter *zip, const char *path, const char *name, GError **error);

static bool fail_to_read(const char *name, GError **error)
{
    g_autoptr(Message) cause = error_from_errno(errno);
    return FAIL(error, "place.file", ARG("file", name), ARG("cause", cause));
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

static bool add_folder(ZipWriter *zip, const char *path, const char *name, GError **error)
{
    g_autofree struct dirent **entries = NULL;
    int count = scandir(path, &entries, is_visible, alphasort);
    bool added = count >= 0 || fail_to_read(name, error);
    for (int i = 0; i < count; i++) {
        g_autofree struct dirent *entry = entries[i];
        g_autofree char *valid = g_utf8_make_valid(entry->d_name, -1);
        g_autofree char *inner_path = g_build_filename(path, entry->d_name, NULL);
        g_autofree char *inner_name = g_build_filename(name, valid, NULL);
        added = added && add_entry(zip, inner_path, inner_name, error);
    }
    return added;
}

static bool add_entry(ZipWriter *zip, const char *path, const char *name, GError **error)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return fail_to_read(name, error);
    if (S_ISDIR(status.st_mode))
        return add_folder(zip, path, name, error);
    if (!S_ISREG(status.st_mode))
        return true;
    g_autoptr(GBytes) bytes = disk_map(path, error);
    if (!bytes)
        return FAIL_AROUND(error, "place.file", ARG("file", name));
    zip_writer_add(zip, name, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return true;
}

GBytes *zip_folder(const char *path, const char *top, GError **error)
{
    ZipWriter *zip = zip_writer_new();
    bool whole = add_folder(zip, path, top, error);
    g_autoptr(GBytes) bytes = zip_writer_finish(zip);
    return whole ? g_steal_pointer(&bytes) : NULL;
}
