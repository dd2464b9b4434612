#include "formats/files/file_type.h"

#include "formats/files/zip.h"
#include "formats/office/ole.h"

enum { MEDIA_TYPE_BYTES = 100 };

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

static FileType ole_type(GBytes *bytes)
{
    if (ole_has_stream(bytes, "EncryptedPackage"))
        return FILE_ENCRYPTED;
    if (ole_has_stream(bytes, "WordDocument"))
        return FILE_DOC;
    if (ole_has_stream(bytes, "Workbook") || ole_has_stream(bytes, "Book"))
        return FILE_XLS;
    bool named = ole_has_stream(bytes, "\005SummaryInformation");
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
        return ole_type(bytes);
    for (size_t i = 0; i < G_N_ELEMENTS(signatures); i++)
        if (holds(data, size, signatures[i].offset, signatures[i].bytes, signatures[i].size))
            return signatures[i].type;
    return is_loosely_signed_picture(data, size) ? FILE_PICTURE : FILE_TEXT;
}
