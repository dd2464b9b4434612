#include "document/docx/zip_writer.h"

#include <archive.h>
#include <archive_entry.h>
#include <stdbool.h>

struct ZipWriter {
    struct archive *archive;
    GByteArray *bytes;
};

/* Nothing is written to a disk, so only a bug or a lack of memory can make a call fail. */
static void require(const ZipWriter *zip, bool done)
{
    if (!done)
        g_error("libarchive: %s", archive_error_string(zip->archive));
}

static la_ssize_t collect(struct archive *archive G_GNUC_UNUSED, void *bytes, const void *data,
                          size_t size)
{
    g_byte_array_append(bytes, data, size);
    return (la_ssize_t)size;
}

ZipWriter *zip_writer_new(void)
{
    ZipWriter *zip = g_new(ZipWriter, 1);
    *zip = (ZipWriter){.archive = archive_write_new(), .bytes = g_byte_array_new()};
    archive_write_set_format_zip(zip->archive);
    archive_write_set_bytes_per_block(zip->archive, 0); /* or zeros would pad the end */
    require(zip, archive_write_open(zip->archive, zip->bytes, NULL, collect, NULL) == ARCHIVE_OK);
    return zip;
}

void zip_writer_add(ZipWriter *zip, const char *name, const char *data, size_t size)
{
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, name);
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, (la_int64_t)size);
    require(zip, archive_write_header(zip->archive, entry) == ARCHIVE_OK);
    require(zip, archive_write_data(zip->archive, data, size) == (la_ssize_t)size);
    archive_entry_free(entry);
}

GBytes *zip_writer_finish(ZipWriter *zip)
{
    require(zip, archive_write_close(zip->archive) == ARCHIVE_OK);
    archive_write_free(zip->archive);
    GBytes *bytes = g_byte_array_free_to_bytes(zip->bytes);
    g_free(zip);
    return bytes;
}
