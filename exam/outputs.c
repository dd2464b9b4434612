#include "exam/outputs.h"

#include <glib/gstdio.h>
#include <stdint.h>

#include "base/array.h"
#include "exam/record/stamps.h"

struct Outputs {
    Exam *exam;
    char *family;
    GHashTable *before; /* stamps by path, as the record has them */
    GTree *wanted;      /* digests for this run; ordered, so that threads leave no trace */
    GMutex lock;
};

static int compare_paths(const void *a, const void *b, void *data G_GNUC_UNUSED)
{
    return strcmp(a, b);
}

Outputs *outputs_new(Exam *exam, const char *family)
{
    Outputs *outputs = g_new(Outputs, 1);
    *outputs = (Outputs){exam, g_strdup(family), record_stamps(exam->record, family),
                         g_tree_new_full(compare_paths, NULL, g_free, g_free)};
    return outputs;
}

void outputs_free(Outputs *outputs)
{
    if (!outputs)
        return;
    g_mutex_clear(&outputs->lock);
    g_tree_unref(outputs->wanted);
    g_hash_table_unref(outputs->before);
    g_free(outputs->family);
    g_free(outputs);
}

/* A run that was killed, or a cut in the power, leaves a file that the record knows nothing of. So
 * the record keeps the file's size and time beside the digest of its source. */
static char *stamp_of(const char *path, const char *digest)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return g_strdup("");
    return g_strdup_printf("%s %jd %jd.%ld", digest, (intmax_t)status.st_size,
                           (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

static bool is_current(const Outputs *outputs, const char *relative, const char *digest)
{
    g_autofree char *path = exam_path(outputs->exam, relative);
    const char *noted = g_hash_table_lookup(outputs->before, relative);
    g_autofree char *stamp = noted ? stamp_of(path, digest) : NULL;
    return noted && *noted && g_str_equal(noted, stamp);
}

bool outputs_is_current(const Outputs *outputs, const char *relative, const char *source)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_MD5, source, -1);
    return is_current(outputs, relative, digest);
}

bool outputs_had_other_source(const Outputs *outputs, const char *relative, const char *source)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_MD5, source, -1);
    const char *noted = g_hash_table_lookup(outputs->before, relative);
    return noted && !g_str_has_prefix(noted, digest);
}

char *outputs_want(Outputs *outputs, const char *relative, const char *source)
{
    g_autofree char *path = exam_path(outputs->exam, relative);
    char *digest = g_compute_checksum_for_string(G_CHECKSUM_MD5, source, -1);
    bool current = is_current(outputs, relative, digest);

    g_mutex_lock(&outputs->lock);
    g_tree_replace(outputs->wanted, g_strdup(relative), digest);
    g_mutex_unlock(&outputs->lock);
    return current ? NULL : staging_add(outputs->exam->staging, path);
}

static gboolean note_wanted(void *relative, void *digest, void *data)
{
    const Outputs *outputs = data;
    g_autofree char *path = exam_path(outputs->exam, relative);
    g_autofree char *written = staging_find(outputs->exam->staging, path);
    g_autofree char *stamp = stamp_of(written, digest);
    if (g_strcmp0(g_hash_table_lookup(outputs->before, relative), stamp) != 0)
        record_set_stamp(outputs->exam->record, outputs->family, relative, stamp);
    return FALSE;
}

static void remove_unwanted(void *relative, void *digest G_GNUC_UNUSED, void *data)
{
    const Outputs *outputs = data;
    if (g_tree_lookup(outputs->wanted, relative))
        return;
    /* A record may come from anywhere, so its paths do not get to leave the exam's folder. */
    g_autofree char *path = exam_path(outputs->exam, relative);
    if (!strstr(relative, "../"))
        staging_remove(outputs->exam->staging, path);
    record_remove_stamp(outputs->exam->record, outputs->family, relative);
}

void outputs_finish(Outputs *outputs)
{
    g_hash_table_foreach(outputs->before, remove_unwanted, outputs);
    g_tree_foreach(outputs->wanted, note_wanted, outputs);
}

GPtrArray *outputs_lost(const Exam *exam, const char *prefix)
{
    GPtrArray *lost = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) written = record_output_paths(exam->record, prefix);
    PTR_ARRAY_FOREACH (const char, relative, written) {
        g_autofree char *path = exam_path(exam, relative);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            g_ptr_array_add(lost, g_steal_pointer(&path));
    }
    return lost;
}
