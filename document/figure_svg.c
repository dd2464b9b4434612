#include "document/figure_svg.h"

#include <math.h>

#include "base/escape.h"
#include "document/figure_look.h"

#define PIXELS_PER_POINT (96.0 / 72)

/* To a hundredth, and without printf, which would be most of the time that a page takes. */
static void append_number(GString *out, double number)
{
    int hundredths = (int)lround(fmin(fabs(number), 1e6) * 100);
    char digits[16], *end = digits + sizeof digits, *at = end;
    for (int place = 0, rest = hundredths; place < 3 || rest > 0; place++, rest /= 10) {
        if (place == 2 && at < end)
            *--at = '.';
        if (place >= 2 || at < end || rest % 10)
            *--at = (char)('0' + rest % 10);
    }
    if (number < 0 && hundredths > 0)
        *--at = '-';
    g_string_append_len(out, at, end - at);
}

/* Appends `pattern` with a number in place of each @. */
#define APPEND(out, pattern, ...)                                                                  \
    append_pattern(out, pattern, (const double[]){__VA_ARGS__},                                    \
                   G_N_ELEMENTS(((const double[]){__VA_ARGS__})))

static void append_pattern(GString *out, const char *pattern, const double *numbers, size_t count)
{
    for (const char *mark; count-- > 0 && (mark = strchr(pattern, '@')); pattern = mark + 1) {
        g_string_append_len(out, pattern, mark - pattern);
        append_number(out, *numbers++);
    }
    g_string_append(out, pattern);
}

static void end_outline(GString *out, FigureStroke stroke)
{
    if (stroke != STROKE_NONE)
        APPEND(out, " stroke=\"#000\" stroke-width=\"@\"", figure_stroke_width(stroke));
    if (stroke == STROKE_DASHED)
        APPEND(out, " stroke-dasharray=\"@ @\"", FIGURE_DASH, FIGURE_DASH_GAP);
    g_string_append(out, "/>");
}

static void append_diagonal(double x, double y, double run, void *out)
{
    APPEND(out, "M@ @l@ @", x, y, run, -run);
}

static void append_box(GString *out, const Shape *box)
{
    APPEND(out, "<rect x=\"@\" y=\"@\" width=\"@\" height=\"@\"", fmin(box->x, box->x + box->width),
           fmin(box->y, box->y + box->height), fabs(box->width), fabs(box->height));
    double level = round(figure_fill_grey(box->fill) * 255);
    if (box->fill == FILL_NONE)
        g_string_append(out, " fill=\"none\"");
    else
        APPEND(out, " fill=\"rgb(@,@,@)\"", level, level, level);
    end_outline(out, box->stroke);

    if (box->fill == FILL_HATCHED) {
        g_string_append(out, "<path d=\"");
        figure_hatch(box, append_diagonal, out);
        APPEND(out, "\" stroke=\"#000\" stroke-width=\"@\"/>", FIGURE_HATCH_WIDTH);
    }
}

static void append_label(GString *out, const Shape *label)
{
    const FigureFont *font = &label->font;
    APPEND(out, "<text x=\"@\" y=\"@\" font-size=\"@\"", label->x,
           label->y + font->size * FIGURE_BASELINE_DROP, font->size);
    if (font->anchor != ANCHOR_START)
        g_string_append(out, font->anchor == ANCHOR_END ? " text-anchor=\"end\""
                                                        : " text-anchor=\"middle\"");
    if (font->bold)
        g_string_append(out, " font-weight=\"bold\"");
    g_string_append(out, font->white ? " fill=\"#fff\">" : ">");
    escape_append(out, label->text);
    g_string_append(out, "</text>");
}

void figure_append_svg(GString *out, const Figure *figure, const char *description)
{
    /* A point of margin keeps the outlines along the edges whole. */
    double width = figure->width + 2, height = figure->height + 2;
    APPEND(out,
           "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" viewBox=\"-1 -1 @ @\" "
           "width=\"@\" height=\"@\" font-family=\"DejaVu Sans,Verdana,sans-serif\"><title>",
           width, height, ceil(width * PIXELS_PER_POINT), ceil(height * PIXELS_PER_POINT));
    escape_append(out, description);
    APPEND(out, "</title><path d=\"M-1 -1h@v@H-1z\" fill=\"#fff\"/>", width, height);

    for (guint i = 0; i < figure->shapes->len; i++) {
        const Shape *shape = &g_array_index(figure->shapes, Shape, i);
        if (shape->type == SHAPE_BOX) {
            append_box(out, shape);
        } else if (shape->type == SHAPE_LABEL) {
            append_label(out, shape);
        } else {
            APPEND(out, "<path d=\"M@ @l@ @\"", shape->x, shape->y, shape->width, shape->height);
            end_outline(out, shape->stroke);
        }
    }
    g_string_append(out, "</svg>");
}
