#include "formats/files/zip.h"

#include <archive.h>
#include <archive_entry.h>

#include "base/error.h"
#include "base/limits.h"
#include "formats/text/encoding.h"

enum { MAX_NAME_BYTES = 4096, END_RECORD_BYTES = 22, MAX_COMMENT_BYTES = 65535 };

struct Zip {
    struct archive *archive; /* NULL for an archive of nothing, which libarchive does not know */
    struct archive_entry *entry;
    ZipMember member;
    guint64 read_bytes;
};

static bool starts_with(GBytes *bytes, const char *signature)
{
    return g_bytes_get_size(bytes) >= 4 && memcmp(g_bytes_get_data(bytes, NULL), signature, 4) == 0;
}

bool zip_has_signature(GBytes *bytes)
{
    return starts_with(bytes, "PK\3\4") || starts_with(bytes, "PK\5\6");
}

/* libarchive loads the whole directory before it gives the first member, so count ahead of it.
 * The record at the end gives 65535 for any greater number. */
static int declared_members(const guchar *data, size_t size)
{
    for (size_t back = END_RECORD_BYTES; back <= MIN(size, MAX_COMMENT_BYTES); back++) {
        const guchar *record = data + size - back;
        if (memcmp(record, "PK\5\6", 4) == 0)
            return record[10] | record[11] << 8;
    }
    return 0;
}

static bool open_archive(Zip *zip, GBytes *bytes, GError **error)
{
    size_t size;
    const void *data = g_bytes_get_data(bytes, &size);
    if (declared_members(data, size) > LIMIT_MEMBERS)
        return FAIL(error, "input.many-members", ARG("limit", LIMIT_MEMBERS));
    if (starts_with(bytes, "PK\5\6"))
        return true;
    /* The streaming reader would take a truncated archive for a shorter one. */
    zip->archive = archive_read_new();
    archive_read_support_format_zip_seekable(zip->archive);
    return archive_read_open_memory(zip->archive, data, size) == ARCHIVE_OK ||
           FAIL(error, "input.damaged");
}

Zip *zip_open(GBytes *bytes, GError **error)
{
    g_autoptr(Zip) zip = g_new0(Zip, 1);
    return open_archive(zip, bytes, error) ? g_steal_pointer(&zip) : NULL;
}

void zip_free(Zip *zip)
{
    if (!zip)
        return;
    archive_read_free(zip->archive);
    g_free((char *)zip->member.name);
    g_free(zip);
}

static char *member_name(struct archive_entry *entry)
{
    const char *raw = archive_entry_pathname(entry);
    char *name = g_strndup(raw ? raw : "?", raw ? strnlen(raw, MAX_NAME_BYTES) : 1);
    if (!g_str_is_ascii(name)) {
        g_autofree char *encoded = name;
        name = encoding_decode_name(encoded);
    }
    return g_strdelimit(name, "\\", '/');
}

bool zip_next(Zip *zip, const ZipMember **member, GError **error)
{
    *member = NULL;
    while (zip->archive && !*member) {
        int status = archive_read_next_header(zip->archive, &zip->entry);
        if (status == ARCHIVE_EOF)
            break;
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            return FAIL(error, "input.damaged");

        g_free((char *)zip->member.name);
        zip->member = (ZipMember){member_name(zip->entry), archive_entry_size(zip->entry),
                                  archive_entry_mtime(zip->entry),
                                  archive_entry_filetype(zip->entry) == AE_IFLNK};
        zip->read_bytes = 0;
        bool is_folder = archive_entry_filetype(zip->entry) == AE_IFDIR ||
                         g_str_has_suffix(zip->member.name, "/");
        if (!is_folder || zip->member.size > 0)
            *member = &zip->member;
    }
    return true;
}

bool zip_read_piece(Zip *zip, const char **piece, size_t *size, GError **error)
{
    if (archive_entry_is_encrypted(zip->entry))
        return FAIL(error, "input.password");
    int status;
    do {
        la_int64_t offset;
        status = archive_read_data_block(zip->archive, (const void **)piece, size, &offset);
    } while (status == ARCHIVE_OK && *size == 0);

    if (status == ARCHIVE_EOF) {
        *size = 0;
        return zip->read_bytes == zip->member.size || FAIL(error, "input.damaged");
    }
    if (status != ARCHIVE_OK) {
        const char *cause = archive_error_string(zip->archive);
        bool unsupported = cause && strstr(cause, "Unsupported ZIP compression");
        return FAIL(error, unsupported ? "input.zip-method" : "input.damaged");
    }
    zip->read_bytes += *size;
    return zip->read_bytes <= zip->member.size || FAIL(error, "input.damaged");
}

GBytes *zip_read(Zip *zip, GError **error)
{
    g_autofree char *data = g_malloc(zip->member.size + 1);
    const char *piece;
    size_t size;
    while (zip_read_piece(zip, &piece, &size, error)) {
        if (size == 0)
            return g_bytes_new_take(g_steal_pointer(&data), zip->member.size);
        memcpy(data + zip->read_bytes - size, piece, size);
    }
    return NULL;
}
