#include "exam/papers/render.h"

#include "base/output.h"
#include "document/doc_html.h"
#include "document/doc_text.h"
#include "document/docx/doc_docx.h"
#include "document/pdf/doc_pdf.h"
#include "exam/settings/parse.h"

static const char *const extensions[FORMAT_COUNT] = {"pdf", "html", "txt", "xlsx", "docx"};

const char *format_extension(Format format)
{
    return extensions[format];
}

bool formats_parse(const char *list, Formats allowed, Formats *formats, GError **error)
{
    const char *known[FORMAT_COUNT + 2] = {0};
    Formats meant[FORMAT_COUNT + 1] = {0};
    size_t count = 0;
    for (Format format = 0; format < FORMAT_COUNT; format++) {
        if (allowed & FORMAT_BIT(format)) {
            known[count] = extensions[format];
            meant[count++] = FORMAT_BIT(format);
        }
    }
    known[count++] = "none";

    *formats = 0;
    g_auto(GStrv) names = parse_list(list);
    for (char **name = names; *name; name++) {
        size_t i = 0;
        while (i < count && g_ascii_strcasecmp(*name, known[i]) != 0)
            i++;
        if (i == count)
            return parse_fail_unknown("field.unknown-format", *name, known, error);
        *formats |= meant[i];
    }
    return *names || parse_fail_unknown("field.unknown-format", list, known, error);
}

static GBytes *text_bytes(char *taken)
{
    return g_bytes_new_take(taken, strlen(taken));
}

GBytes *render_bytes(Format format, const Doc *doc, const char *caption, const Wording *wording,
                     GError **error)
{
    switch (format) {
    case FORMAT_PDF:
        return doc_to_pdf(doc, caption, error);
    case FORMAT_HTML:
        return text_bytes(doc_to_html(doc, caption, wording_language(wording)));
    case FORMAT_TXT:
        return text_bytes(doc_to_text(doc));
    case FORMAT_DOCX:
        return doc_to_docx(doc, caption, wording);
    default:
        g_assert_not_reached();
    }
}

bool render_file(const char *path, Format format, const Doc *doc, const char *caption,
                 const Wording *wording, GError **error)
{
    g_autoptr(GBytes) bytes = render_bytes(format, doc, caption, wording, error);
    return bytes && output_write_bytes(path, bytes, error);
}

bool render_pages(const char *path, const DrawnPages *pages, const char *title, GError **error)
{
    g_autoptr(GBytes) bytes = pdf_of_pages(pages, title, error);
    return bytes && output_write_bytes(path, bytes, error);
}
