#include "formats/office/old_word.h"

#include "formats/office/docx_reader.h"
#include "formats/office/libreoffice.h"

static bool read_converted(GBytes *bytes, FileType type, BookBuilder *builder, GError **error)
{
    g_autoptr(GBytes) docx = libreoffice_convert(bytes, type, "docx", error);
    g_autoptr(Package) package = docx ? package_open(docx, error) : NULL;
    return package && docx_read(package, builder, error);
}

/* Word's oldest equations are fields, such as EQ \f(48;64). A field starts with the character 0x13,
 * and a DOC's text has one byte to a character or two. */
static bool doc_has_equation_field(GBytes *bytes)
{
    g_autoptr(GRegex) field = g_regex_new("\\x13\\0?( \\0?){0,9}E\\0?Q\\0?( \\0?){1,9}\\\\",
                                          G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    return g_regex_match_full(field, data, (gssize)size, 0, 0, NULL, NULL);
}

bool old_word_read_doc(GBytes *bytes, BookBuilder *builder, GError **error)
{
    if (!read_converted(bytes, FILE_DOC, builder, error))
        return false;
    if (doc_has_equation_field(bytes))
        book_builder_unplaced_picture(builder);
    return true;
}

/* A copy with PICTURE_MARK, which is \u-4 in RTF, before each embedded object and EQ field. */
static GBytes *rtf_with_marks(GBytes *bytes)
{
    static const char mark[] = "{\\uc1\\u-4?}";
    g_autoptr(GRegex) lost =
        g_regex_new("{\\\\object\\b|{\\\\field\\b[^{}]{0,99}{\\\\\\*\\\\fldinst\\b"
                    "(?:[{}\\s]|\\\\[a-z]++-?\\d*+){0,99}+(?i)EQ\\b",
                    G_REGEX_RAW, 0, NULL);
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    GString *marked = g_string_sized_new(size);
    g_autoptr(GMatchInfo) match = NULL;
    int copied = 0;
    g_regex_match_full(lost, data, (gssize)size, 0, 0, &match, NULL);
    for (int start; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_match_info_fetch_pos(match, 0, &start, NULL);
        g_string_append(g_string_append_len(marked, data + copied, start - copied), mark);
        copied = start;
    }
    g_string_append_len(marked, data + copied, (gssize)size - copied);
    return g_string_free_to_bytes(marked);
}

bool old_word_read_rtf(GBytes *bytes, BookBuilder *builder, GError **error)
{
    g_autoptr(GBytes) marked = rtf_with_marks(bytes);
    return read_converted(marked, FILE_RTF, builder, error);
}
