#include "document/docx/docx_text.h"

#include "base/escape.h"

static void append_style(GString *out, const char *element, const char *style)
{
    g_string_append(out, element);
    g_string_append(out, " w:val=\"");
    g_string_append(out, style);
    g_string_append(out, "\"/>");
}

void docx_append_run(GString *out, const char *style, const char *text)
{
    g_string_append(out, "<w:r>");
    if (style) {
        append_style(out, "<w:rPr><w:rStyle", style);
        g_string_append(out, "</w:rPr>");
    }
    while (*text) {
        size_t length = strcspn(text, "\t\n");
        if (length == 0) {
            g_string_append(out, *text++ == '\t' ? "<w:tab/>" : "<w:br/>");
            continue;
        }
        g_string_append(out, "<w:t xml:space=\"preserve\">");
        escape_append_len(out, text, length);
        g_string_append(out, "</w:t>");
        text += length;
    }
    g_string_append(out, "</w:r>");
}

static const char *run_style(const Doc *run)
{
    if (run->style & DOC_MONO)
        return run->style & DOC_BOLD ? "StrongCode" : "InlineCode";
    return run->style & DOC_BOLD ? "Strong" : NULL;
}

void docx_append_runs(GString *out, const Doc *block)
{
    for (const Doc *run = block ? block->first : NULL; run; run = run->next)
        docx_append_run(out, run_style(run), run->text);
}

void docx_open_paragraph(GString *out, const char *style, const char *properties)
{
    append_style(out, "<w:p><w:pPr><w:pStyle", style);
    g_string_append(out, properties);
    g_string_append(out, "</w:pPr>");
}

void docx_close_paragraph(GString *out)
{
    g_string_append(out, "</w:p>\n");
}

void docx_append_paragraph(GString *out, const char *style, const char *properties,
                           const Doc *block)
{
    docx_open_paragraph(out, style, properties);
    docx_append_runs(out, block);
    docx_close_paragraph(out);
}
