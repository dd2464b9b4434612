#include "document/pdf/doc_pdf.h"

#include "document/pdf/page_layout_doc.h"
#include "document/pdf/pdf_bind.h"
#include "document/pdf/pdf_file.h"

#define PAGE_WIDTH 595.276
#define PAGE_HEIGHT 841.89
#define SIDE_MARGIN ((PAGE_WIDTH - FIGURE_WIDTH) / 2)
#define TOP_MARGIN 46.0
#define COLUMN_HEIGHT 738.0
#define FOOTER_BASELINE (COLUMN_HEIGHT + 24)
#define FOOTER_SIZE 8.0
#define FOOTER_LINES 2 /* the margin has no room for more */
#define FOOTER_GREY 0.3
#define PAGE_NUMBER_WIDTH 60.0

static void draw_footer(Canvas *canvas, Typesetter *typesetter, const char *footer, int page,
                        int pages)
{
    TextSpec spec = {FOOTER_SIZE, DOC_PLAIN, FIGURE_WIDTH - PAGE_NUMBER_WIDTH};
    const TextBlock *text = typeset_text(typesetter, footer ? footer : "", spec);
    for (int i = 0; i < MIN(text->line_count, FOOTER_LINES); i++) {
        double baseline = FOOTER_BASELINE + i * FOOTER_SIZE * PAGE_LAYOUT_LEADING;
        canvas->write(canvas, &text->lines[i], 0, baseline, FOOTER_GREY);
        if (i == FOOTER_LINES - 1 && text->line_count > FOOTER_LINES)
            canvas->write(canvas, typeset_text(typesetter, "…", spec)->lines, text->lines[i].width,
                          baseline, FOOTER_GREY);
    }

    g_autofree char *numbers = g_strdup_printf("%d / %d", page, pages);
    const TextLine *line = typeset_text(typesetter, numbers, spec)->lines;
    canvas->write(canvas, line, FIGURE_WIDTH - line->width, FOOTER_BASELINE, FOOTER_GREY);
}

DrawnPages *pdf_draw(const Doc *doc, const char *footer, GError **error)
{
    Typesetter *typesetter = typeset_begin(error);
    if (!typesetter)
        return NULL;
    g_autoptr(PageLayout) page_layout = page_layout_new(typesetter, FIGURE_WIDTH, COLUMN_HEIGHT);
    page_layout_add_doc(page_layout, doc);
    if (page_layout_length(page_layout) == 0)
        page_layout_add_strip(page_layout, 0);

    int pages = 0;
    for (int first = 0; first < page_layout_length(page_layout);
         first = page_layout_page_end(page_layout, first))
        pages++;
    PdfCanvas *canvas = pdf_canvas_new((Extent){SIDE_MARGIN, TOP_MARGIN, PAGE_WIDTH, PAGE_HEIGHT});
    for (int page = 1, first = 0; page <= pages; page++) {
        int end = page_layout_page_end(page_layout, first);
        page_layout_draw(page_layout, first, end, canvas);
        draw_footer(pdf_canvas_base(canvas), typesetter, footer, page, pages);
        pdf_canvas_end_page(canvas);
        first = end;
    }
    return pdf_canvas_finish(canvas);
}

void pdf_end_sheet(DrawnPages *pages)
{
    if (pages->contents->len % 2 != 0)
        g_ptr_array_add(pages->contents, pdf_deflate("", 0, Z_BEST_SPEED));
}

GBytes *pdf_of_pages(const DrawnPages *pages, const char *title, GError **error)
{
    return pdf_bind(pages, PAGE_WIDTH, PAGE_HEIGHT, title ? title : "", error);
}

GBytes *doc_to_pdf(const Doc *doc, const char *caption, GError **error)
{
    g_autoptr(DrawnPages) pages = pdf_draw(doc, caption, error);
    return pages ? pdf_of_pages(pages, caption, error) : NULL;
}

bool pdf_check_fonts(GError **error)
{
    return typeset_begin(error);
}
