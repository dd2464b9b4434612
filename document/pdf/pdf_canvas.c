/* A page is a list of operators, each after its operands (ISO 32000-1, chapters 8 and 9).
 * Compressing it is the slow part, so a grey, a nib or a font is written only when it changes, and
 * text is placed by steps, which repeat in a table. A font is named by its face and a picture by
 * its digest, so a page means the same in any file. */
#include "document/pdf/pdf_canvas.h"

#include <math.h>

#include "document/figure_look.h"
#include "document/pdf/figure_draw.h"
#include "document/pdf/pdf_file.h"
#include "document/picture.h"

enum { LENGTH_DECIMALS = 3, SCALE_DECIMALS = 6 };

/* What the operators so far have set. */
typedef struct {
    double fill_grey;
    Nib nib;
    Face face;
    double size;
    bool in_text;
    double text_x, text_y; /* where the last run started */
} Settled;

static const Settled nothing_settled = {.fill_grey = -1, .nib.grey = -1, .face = FACE_COUNT};

struct PdfCanvas {
    Canvas canvas;
    Extent origin;
    GString *page; /* the operators so far */
    Settled settled;
    DrawnPages *drawn;
};

/* With a space after it. printf() would be most of a page's time. */
static void put_number(GString *out, double number, int decimals)
{
    for (int i = 0; i < decimals; i++)
        number *= 10;
    gint64 digits = llround(fmin(fabs(number), 1e15));
    for (; decimals > 0 && digits % 10 == 0; decimals--)
        digits /= 10;

    char text[24], *at = text + sizeof text;
    *--at = ' ';
    for (int place = 0; digits > 0 || place <= decimals; place++, digits /= 10) {
        if (place > 0 && place == decimals)
            *--at = '.';
        *--at = (char)('0' + digits % 10);
    }
    if (number <= -0.5)
        *--at = '-';
    g_string_append_len(out, at, text + sizeof text - at);
}

static void put(GString *out, const char *name, const double *operands, size_t count, int decimals)
{
    for (size_t i = 0; i < count; i++)
        put_number(out, operands[i], decimals);
    g_string_append(out, name);
}

#define OPERANDS(...) (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double)
#define PUT(out, name, ...) put(out, name " ", OPERANDS(__VA_ARGS__), LENGTH_DECIMALS)

static GString *end_text(PdfCanvas *pdf)
{
    if (pdf->settled.in_text)
        g_string_append(pdf->page, "ET\n");
    pdf->settled.in_text = false;
    return pdf->page;
}

static void push_transform(PdfCanvas *pdf, double x, double y, double x_scale, double y_scale)
{
    g_string_append(end_text(pdf), "q ");
    put(pdf->page, "cm\n", OPERANDS(x_scale, 0, 0, y_scale, x, y), SCALE_DECIMALS);
}

static void pop_transform(PdfCanvas *pdf)
{
    g_string_append(end_text(pdf), "Q\n");
    pdf->settled = nothing_settled;
}

static void set_fill(PdfCanvas *pdf, double grey)
{
    if (grey != pdf->settled.fill_grey)
        PUT(pdf->page, "g", grey);
    pdf->settled.fill_grey = grey;
}

static void set_nib(PdfCanvas *pdf, Nib nib)
{
    const Nib *was = &pdf->settled.nib;
    if (nib.grey == was->grey && nib.width == was->width && nib.dashed == was->dashed)
        return;
    PUT(pdf->page, "G", nib.grey);
    PUT(pdf->page, "w [", nib.width);
    if (nib.dashed)
        PUT(pdf->page, "", FIGURE_DASH, FIGURE_DASH_GAP);
    g_string_append(pdf->page, "] 0 d\n");
    pdf->settled.nib = nib;
}

static void set_font(PdfCanvas *pdf, Face face, double size)
{
    if (face == pdf->settled.face && size == pdf->settled.size)
        return;
    g_string_append(pdf->page, "/F");
    put(pdf->page, "Tf ", OPERANDS(face, size), SCALE_DECIMALS);
    pdf->settled.face = face;
    pdf->settled.size = size;
}

static void fill_box(Canvas *canvas, Extent box, double grey)
{
    PdfCanvas *pdf = (PdfCanvas *)canvas;
    set_fill(pdf, grey);
    PUT(end_text(pdf), "re f", box.x, box.y, box.width, box.height);
}

static void frame_box(Canvas *canvas, Extent box, Nib nib)
{
    PdfCanvas *pdf = (PdfCanvas *)canvas;
    set_nib(pdf, nib);
    PUT(end_text(pdf), "re S", box.x, box.y, box.width, box.height);
}

static void draw_line(Canvas *canvas, Extent line, Nib nib)
{
    PdfCanvas *pdf = (PdfCanvas *)canvas;
    set_nib(pdf, nib);
    PUT(end_text(pdf), "m", line.x, line.y);
    PUT(pdf->page, "l S", line.x + line.width, line.y + line.height);
}

/* Text has its y upwards. Places are rounded before the step is taken, so errors do not add up. */
static void move_text(PdfCanvas *pdf, double x, double y)
{
    Settled *settled = &pdf->settled;
    if (!settled->in_text) {
        g_string_append(pdf->page, "BT 1 0 0 -1 0 0 Tm\n");
        settled->in_text = true;
        settled->text_x = settled->text_y = 0;
    }
    x = round(x * 100) / 100;
    y = round(y * 100) / 100;
    PUT(pdf->page, "Td", x - settled->text_x, settled->text_y - y);
    settled->text_x = x;
    settled->text_y = y;
}

static void put_string_byte(GString *page, char byte)
{
    if (byte == '(' || byte == ')' || byte == '\\' || byte == '\r')
        g_string_append_c(page, '\\');
    g_string_append_c(page, byte == '\r' ? 'r' : byte);
}

/* Shows the glyphs from `first` on that share a face and a height, and returns the next. A reader
 * steps by each glyph's width; a number between two strings takes it back by so many font units. */
static const Glyph *show_run(PdfCanvas *pdf, const Glyph *first, const Glyph *end, double size)
{
    GString *page = pdf->page;
    double reached = 0;
    g_string_append(page, "[(");
    const Glyph *glyph = first;
    for (; glyph < end && glyph->face == first->face && glyph->y == first->y; glyph++) {
        double excess = reached - (glyph->x - first->x) * FONT_UNITS / size;
        if (fabs(excess) >= 2) {
            g_string_append_c(page, ')');
            put_number(page, excess, 0);
            g_string_append_c(page, '(');
            reached -= round(excess);
        }
        put_string_byte(page, (char)(glyph->id >> 8));
        put_string_byte(page, (char)glyph->id);
        reached += glyph->width;
        hb_set_add(pdf->drawn->glyphs[glyph->face], glyph->id);
    }
    g_string_append(page, ")] TJ\n");
    return glyph;
}

static void write_text(Canvas *canvas, const TextLine *text, double x, double baseline, double grey)
{
    if (text->glyphs->len == 0)
        return;
    PdfCanvas *pdf = (PdfCanvas *)canvas;
    const Glyph *glyph = (Glyph *)text->glyphs->data, *end = glyph + text->glyphs->len;
    set_fill(pdf, grey);
    while (glyph < end) {
        move_text(pdf, x + glyph->x, baseline + glyph->y);
        set_font(pdf, glyph->face, text->size);
        glyph = show_run(pdf, glyph, end, text->size);
    }
}

/* A PDF's own y goes upwards. */
static void start_page(PdfCanvas *pdf)
{
    g_string_truncate(pdf->page, 0);
    push_transform(pdf, pdf->origin.x, pdf->origin.height - pdf->origin.y, 1, -1);
}

PdfCanvas *pdf_canvas_new(Extent origin)
{
    PdfCanvas *pdf = g_new(PdfCanvas, 1);
    *pdf = (PdfCanvas){{fill_box, frame_box, draw_line, write_text},
                       .origin = origin,
                       .page = g_string_new(NULL),
                       .settled = nothing_settled,
                       .drawn = drawn_pages_new()};
    start_page(pdf);
    return pdf;
}

Canvas *pdf_canvas_base(PdfCanvas *pdf)
{
    return &pdf->canvas;
}

/* A picture fills the unit square, with its top at 1. */
static void show_picture(PdfCanvas *pdf, GBytes *picture, Extent place)
{
    g_autofree char *digest = picture_digest(picture);
    g_tree_insert(pdf->drawn->pictures, g_strdup(digest), g_bytes_ref(picture));
    push_transform(pdf, place.x, place.y + place.height, place.width, -place.height);
    g_string_append_printf(pdf->page, "/P%s Do ", digest);
    pop_transform(pdf);
}

void pdf_canvas_figure(PdfCanvas *pdf, const Figure *figure, Extent place, Typesetter *typesetter)
{
    if (figure->picture) {
        show_picture(pdf, figure->picture, place);
        return;
    }
    double scale = place.width / figure->width;
    push_transform(pdf, place.x, place.y, scale, scale);
    figure_draw(figure, &pdf->canvas, typesetter);
    pop_transform(pdf);
}

void pdf_canvas_end_page(PdfCanvas *pdf)
{
    pop_transform(pdf);
    g_ptr_array_add(pdf->drawn->contents,
                    pdf_deflate(pdf->page->str, pdf->page->len, Z_BEST_SPEED));
    start_page(pdf);
}

DrawnPages *pdf_canvas_finish(PdfCanvas *pdf)
{
    DrawnPages *drawn = pdf->drawn;
    g_string_free(pdf->page, TRUE);
    g_free(pdf);
    return drawn;
}
