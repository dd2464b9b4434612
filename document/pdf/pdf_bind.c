#include "document/pdf/pdf_bind.h"

#include "base/array.h"
#include "document/pdf/pdf_font.h"
#include "document/pdf/pdf_picture.h"

/* The fonts and pictures, under the names that pdf_canvas.c gives them. 0 when one is damaged. */
static guint add_resources(PdfFile *file, const DrawnPages *pages, GError **error)
{
    g_autoptr(GString) fonts = g_string_new(NULL), pictures = g_string_new(NULL);
    for (Face face = 0; face < FACE_COUNT; face++) {
        if (hb_set_is_empty(pages->glyphs[face]))
            continue;
        guint font = pdf_font_add(file, face, pages->glyphs[face], error);
        if (!font)
            return 0;
        g_string_append_printf(fonts, "/F%u %u 0 R ", face, font);
    }
    for (GTreeNode *node = g_tree_node_first(pages->pictures); node;
         node = g_tree_node_next(node)) {
        guint picture = pdf_picture_add(file, g_tree_node_value(node), error);
        if (!picture)
            return 0;
        g_string_append_printf(pictures, "/P%s %u 0 R ", (char *)g_tree_node_key(node), picture);
    }
    return pdf_file_add(file, "<< /Font << %s>> /XObject << %s>> >>", fonts->str, pictures->str);
}

GBytes *pdf_bind(const DrawnPages *pages, double width, double height, const char *title,
                 GError **error)
{
    PdfFile *file = pdf_file_new();
    guint tree = pdf_file_reserve(file), resources = add_resources(file, pages, error);
    g_autofree char *size = g_strdup_printf("%g %g", width, height);
    g_autoptr(GString) kids = g_string_new(NULL);
    PTR_ARRAY_FOREACH (GBytes, content, pages->contents) {
        guint stream = pdf_file_add_stream(file, PDF_DEFLATED, content);
        guint page = pdf_file_add(file,
                                  "<< /Type /Page /Parent %u 0 R /MediaBox [0 0 %s]"
                                  " /Resources %u 0 R /Contents %u 0 R >>",
                                  tree, size, resources, stream);
        g_string_append_printf(kids, "%u 0 R\n", page);
    }
    pdf_file_define(file, tree, "<< /Type /Pages /Count %u /Kids [%s] >>", pages->contents->len,
                    kids->str);
    g_autoptr(GBytes) bytes = pdf_file_finish(file, tree, title);
    return resources ? g_steal_pointer(&bytes) : NULL;
}
