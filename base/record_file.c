#include "base/record_file.h"

struct RecordFile {
    char *path;
    struct stat opened; /* it may be renamed while it is open */
};

/* The locks belong to the whole process, so this list has to as well. */
static GSList *held;
G_LOCK_DEFINE_STATIC(held);

RecordFile *record_file_hold(const char *path)
{
    RecordFile *file = g_new0(RecordFile, 1);
    file->path = g_strdup(path);
    stat(path, &file->opened);
    G_LOCK(held);
    held = g_slist_prepend(held, file);
    G_UNLOCK(held);
    return file;
}

void record_file_release(RecordFile *file)
{
    if (!file)
        return;
    G_LOCK(held);
    held = g_slist_remove(held, file);
    G_UNLOCK(held);
    g_free(file->path);
    g_free(file);
}

static bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* Journals come and go, so they are looked up each time. */
static bool belongs_to(const RecordFile *file, const struct stat *status)
{
    static const char *const suffixes[] = {"-journal", "-wal", "-shm"};
    for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++) {
        g_autofree char *path = g_strconcat(file->path, suffixes[i], NULL);
        struct stat journal;
        if (stat(path, &journal) == 0 && is_same_file(&journal, status))
            return true;
    }
    return is_same_file(&file->opened, status);
}

bool record_file_is_held(const struct stat *status)
{
    bool found = false;
    G_LOCK(held);
    for (const GSList *link = held; link && !found; link = link->next)
        found = belongs_to(link->data, status);
    G_UNLOCK(held);
    return found;
}

bool record_file_has_signature(GBytes *bytes)
{
    enum { APPLICATION_ID_OFFSET = 68 };
    static const char magic[] = "SQLite format 3", application[] = "GPUX";
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    return size >= APPLICATION_ID_OFFSET + strlen(application) &&
           memcmp(data, magic, sizeof magic) == 0 &&
           memcmp(data + APPLICATION_ID_OFFSET, application, strlen(application)) == 0;
}
