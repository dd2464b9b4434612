#include "formats/files/input.h"

#include "base/disk.h"
#include "base/error.h"
#include "base/limits.h"
#include "formats/files/file_type.h"
#include "formats/files/zip.h"
#include "formats/office/docx_reader.h"
#include "formats/office/odt_reader.h"
#include "formats/office/old_word.h"
#include "formats/pdf/pdf_reader.h"
#include "formats/spreadsheet/ods_reader.h"
#include "formats/spreadsheet/xls_reader.h"
#include "formats/spreadsheet/xlsx_reader.h"
#include "formats/text/csv.h"
#include "formats/text/encoding.h"
#include "formats/text/html_reader.h"

InputKind input_kind(GBytes *bytes)
{
    switch (file_type_of(bytes)) {
    case FILE_ZIP:
        return INPUT_ARCHIVE;
    case FILE_PICTURE:
    case FILE_PDF:
    case FILE_DOC:
    case FILE_RTF:
        return INPUT_PICTURE;
    default:
        return INPUT_BOOK;
    }
}

static char *decode(GBytes *bytes, const char **encoding, GError **error)
{
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    if (size <= LIMIT_TEXT_MB * MEGABYTE)
        return encoding_decode_noting(data, size, encoding, error);
    (void)FAIL(error, "input.large", ARG("megabytes", LIMIT_TEXT_MB));
    return NULL;
}

static Book *read_text(GBytes *bytes, const char *encoding, GError **error)
{
    const char *chosen = encoding;
    g_autofree char *text = decode(bytes, &chosen, error);
    if (!text)
        return NULL;
    if (text[strspn(text, " \t\n")] == '\0') {
        (void)FAIL(error, "input.empty");
        return NULL;
    }
    bool is_markup = html_is_markup(text);
    g_autoptr(BookBuilder) builder = book_builder_new(is_markup ? BOOK_HTML : BOOK_TEXT);

    book_builder_encoding(builder, chosen);
    if (!is_markup)
        csv_read(text, builder);
    else if (!html_read(text, builder, error))
        return NULL;
    Book *book = book_builder_finish(builder, error);
    bool is_usual = g_str_has_prefix(chosen, "UTF-") || g_str_equal(chosen, "CP1251");
    if (book && !encoding && !is_usual)
        g_ptr_array_add(book->warnings, MESSAGE("input.rare-encoding", ARG("encoding", chosen)));
    return book;
}

static Book *read_package(GBytes *bytes, BookFormat format,
                          bool (*read_parts)(const Package *, BookBuilder *, GError **),
                          GError **error)
{
    g_autoptr(Package) package = package_open(bytes, error);
    g_autoptr(BookBuilder) builder = book_builder_new(format);
    if (!package || !read_parts(package, builder, error))
        return NULL;
    return book_builder_finish(builder, error);
}

static Book *read_whole(GBytes *bytes, BookFormat format,
                        bool (*read)(GBytes *, BookBuilder *, GError **), GError **error)
{
    g_autoptr(BookBuilder) builder = book_builder_new(format);
    return read(bytes, builder, error) ? book_builder_finish(builder, error) : NULL;
}

static bool refuse_archive(GBytes *bytes, GError **error)
{
    g_autoptr(Zip) zip = zip_open(bytes, error);
    for (const ZipMember *member; zip && zip_next(zip, &member, error);)
        if (!member)
            return FAIL(error, "input.archive");
    return false;
}

Book *input_read(GBytes *bytes, const char *encoding, GError **error)
{
    static const char *const refusals[] = {
        [FILE_PICTURE] = "input.picture",
        [FILE_OTHER_OFFICE] = "input.other-office",
        [FILE_OTHER_ARCHIVE] = "input.other-archive",
        [FILE_ENCRYPTED] = "input.password",
        [FILE_DAMAGED] = "input.damaged",
    };
    FileType type = file_type_of(bytes);
    switch (type) {
    case FILE_TEXT:
        return read_text(bytes, encoding, error);
    case FILE_XLSX:
        return read_package(bytes, BOOK_XLSX, xlsx_read, error);
    case FILE_XLS:
        return read_whole(bytes, BOOK_XLS, xls_read, error);
    case FILE_ODS:
        return read_package(bytes, BOOK_ODS, ods_read, error);
    case FILE_DOCX:
        return read_package(bytes, BOOK_DOCX, docx_read, error);
    case FILE_ODT:
        return read_package(bytes, BOOK_ODT, odt_read, error);
    case FILE_DOC:
        return read_whole(bytes, BOOK_DOC, old_word_read_doc, error);
    case FILE_RTF:
        return read_whole(bytes, BOOK_RTF, old_word_read_rtf, error);
    case FILE_PDF:
        return read_whole(bytes, BOOK_PDF, pdf_read, error);
    case FILE_ZIP:
        refuse_archive(bytes, error);
        return NULL;
    default:
        (void)FAIL(error, refusals[type]);
        return NULL;
    }
}

char *input_load_text(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = input_load(path, error);
    if (!bytes)
        return NULL;
    char *text = decode(bytes, &(const char *){NULL}, error);
    if (!text) {
        g_autofree char *name = encoding_decode_name(path);
        (void)FAIL_AROUND(error, "place.file", ARG("file", name));
    }
    return text;
}

GBytes *input_load(const char *path, GError **error)
{
    GBytes *bytes = disk_read(path, error);
    if (!bytes) {
        g_autofree char *name = encoding_decode_name(path);
        (void)FAIL_AROUND(error, "system.cannot-read", ARG("file", name));
    }
    return bytes;
}
