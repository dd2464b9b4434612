#include "formats/files/file_type.h"

#include "formats/files/zip.h"

enum { OLE_ENTRY_BYTES = 128, MEDIA_TYPE_BYTES = 100 };

#define SIGNATURE(offset, text, type)                                                              \
    {                                                                                              \
        offset, text, sizeof(text) - 1, type                                                       \
    }

static const struct {
    size_t offset;
    const char *bytes;
    size_t size;
    FileType type;
} signatures[] = {
    SIGNATURE(0, "%PDF-", FILE_PDF),
    SIGNATURE(0, "\xFF\xD8\xFF", FILE_PICTURE),
    SIGNATURE(0, "\x89PNG", FILE_PICTURE),
    SIGNATURE(0, "GIF87a", FILE_PICTURE),
    SIGNATURE(0, "GIF89a", FILE_PICTURE),
    SIGNATURE(0, "II*\0", FILE_PICTURE),
    SIGNATURE(0, "MM\0*", FILE_PICTURE),
    SIGNATURE(0, "AT&TFORM", FILE_PICTURE), /* DjVu */
    SIGNATURE(8, "WEBPVP8", FILE_PICTURE),
    SIGNATURE(0, "{\\rtf", FILE_RTF),
    SIGNATURE(0, "Rar!\x1A\7", FILE_OTHER_ARCHIVE),
    SIGNATURE(0, "7z\xBC\xAF\x27\x1C", FILE_OTHER_ARCHIVE),
    SIGNATURE(0, "\x1F\x8B", FILE_OTHER_ARCHIVE),
    SIGNATURE(0, "\3757zXZ", FILE_OTHER_ARCHIVE),
    SIGNATURE(4, "1AY&SY", FILE_OTHER_ARCHIVE), /* bzip2 */
    SIGNATURE(257, "ustar", FILE_OTHER_ARCHIVE),
};

static bool holds(const char *data, size_t size, size_t offset, const char *bytes, size_t count)
{
    return size >= offset + count && memcmp(data + offset, bytes, count) == 0;
}

/* BMP, and the HEIC of a phone: their letters alone could start a text. */
static bool is_loosely_signed_picture(const char *data, size_t size)
{
    return (holds(data, size, 0, "BM", 2) && holds(data, size, 6, "\0\0\0\0", 4)) ||
           (holds(data, size, 0, "\0\0", 2) && holds(data, size, 4, "ftyp", 4));
}

/* An OLE file's directory is made of aligned entries that start with a name in UTF-16. */
static bool has_ole_stream(const char *data, size_t size, const char *name)
{
    char wide[OLE_ENTRY_BYTES] = {0};
    size_t length = strlen(name);
    for (size_t i = 0; i < length; i++)
        wide[2 * i] = name[i];
    for (size_t offset = 0; offset < size; offset += OLE_ENTRY_BYTES)
        if (holds(data, size, offset, wide, 2 * length + 2))
            return true;
    return false;
}

static FileType ole_type(const char *data, size_t size)
{
    if (has_ole_stream(data, size, "EncryptedPackage"))
        return FILE_ENCRYPTED;
    if (has_ole_stream(data, size, "WordDocument"))
        return FILE_DOC;
    if (has_ole_stream(data, size, "Workbook") || has_ole_stream(data, size, "Book"))
        return FILE_XLS;
    bool named = has_ole_stream(data, size, "\005SummaryInformation");
    return named ? FILE_OTHER_OFFICE : FILE_DAMAGED;
}

static FileType open_document_type(Zip *zip)
{
    g_autoptr(GBytes) bytes = zip_read(zip, NULL);
    if (!bytes)
        return FILE_DAMAGED;
    g_autofree char *type = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    if (type && strstr(type, "opendocument.spreadsheet"))
        return FILE_ODS;
    return type && strstr(type, "opendocument.text") ? FILE_ODT : FILE_OTHER_OFFICE;
}

static FileType zip_type(GBytes *bytes)
{
    static const struct {
        const char *member;
        FileType type;
    } marks[] = {
        {"xl/workbook.xml", FILE_XLSX},
        {"word/document.xml", FILE_DOCX},
        {"word/document2.xml", FILE_DOCX},
        {"Index/Document.iwa", FILE_OTHER_OFFICE},
    };
    FileType type = FILE_ZIP;
    g_autoptr(Zip) zip = zip_open(bytes, NULL);
    for (const ZipMember *member; zip && zip_next(zip, &member, NULL) && member;) {
        if (g_str_equal(member->name, "mimetype") && member->size < MEDIA_TYPE_BYTES)
            return open_document_type(zip);
        if (g_str_equal(member->name, "[Content_Types].xml"))
            type = FILE_OTHER_OFFICE;
        for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
            if (g_ascii_strcasecmp(member->name, marks[i].member) == 0)
                return marks[i].type;
    }
    return type;
}

FileType file_type_of(GBytes *bytes)
{
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    if (size == 0)
        return FILE_TEXT;
    if (zip_has_signature(bytes))
        return zip_type(bytes);
    if (holds(data, size, 0, "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1", 8))
        return ole_type(data, size);
    for (size_t i = 0; i < G_N_ELEMENTS(signatures); i++)
        if (holds(data, size, signatures[i].offset, signatures[i].bytes, signatures[i].size))
            return signatures[i].type;
    return is_loosely_signed_picture(data, size) ? FILE_PICTURE : FILE_TEXT;
}
