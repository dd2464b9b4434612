#include "emulator/sandbox/bundle.h"

#include <archive.h>
#include <archive_entry.h>

Bundle *bundle_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
}

void bundle_add(Bundle *bundle, const char *folder, const char *name, GBytes *bytes)
{
    g_hash_table_insert(bundle, g_build_filename(folder, name, NULL), g_bytes_ref(bytes));
}

void bundle_add_text(Bundle *bundle, const char *folder, const char *name, const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    bundle_add(bundle, folder, name, bytes);
}

static la_ssize_t append(G_GNUC_UNUSED struct archive *tar, void *packed, const void *data,
                         size_t size)
{
    g_byte_array_append(packed, data, size);
    return (la_ssize_t)size;
}

GBytes *bundle_pack(Bundle *bundle)
{
    GByteArray *packed = g_byte_array_new();
    struct archive *tar = archive_write_new();
    archive_write_set_format_gnutar(tar);
    archive_write_open(tar, packed, NULL, append, NULL);

    GHashTableIter files;
    g_hash_table_iter_init(&files, bundle);
    for (void *name, *bytes; g_hash_table_iter_next(&files, &name, &bytes);) {
        size_t size;
        const void *data = g_bytes_get_data(bytes, &size);
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, name);
        archive_entry_set_mode(entry, AE_IFREG | S_IRWXU);
        archive_entry_set_size(entry, (la_int64_t)size);
        archive_write_header(tar, entry);
        archive_write_data(tar, data, size);
        archive_entry_free(entry);
    }
    archive_write_free(tar);
    return g_byte_array_free_to_bytes(packed);
}

Bundle *bundle_unpack(GBytes *archive)
{
    Bundle *bundle = bundle_new();
    size_t archive_size;
    const void *data = g_bytes_get_data(archive, &archive_size);
    struct archive *tar = archive_read_new();
    archive_read_support_format_tar(tar);
    struct archive_entry *entry;
    int status = archive_read_open_memory(tar, data, archive_size);
    while (status == ARCHIVE_OK && archive_read_next_header(tar, &entry) == ARCHIVE_OK) {
        guint64 size = archive_entry_size(entry);
        const char *name = archive_entry_pathname(entry);
        if (archive_entry_filetype(entry) != AE_IFREG || size > archive_size || !name)
            continue;
        g_autofree char *content = g_malloc(size);
        if (archive_read_data(tar, content, size) == (la_ssize_t)size)
            g_hash_table_insert(bundle, g_strdup(name),
                                g_bytes_new_take(g_steal_pointer(&content), size));
    }
    archive_read_free(tar);
    return bundle;
}
