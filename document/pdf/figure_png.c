#include "document/pdf/figure_png.h"

#include <cairo-ft.h>
#include <math.h>

#include "base/array.h"
#include "base/error.h"
#include "document/figure_look.h"
#include "document/pdf/figure_draw.h"

typedef struct {
    Canvas canvas;
    cairo_t *cairo;
    cairo_font_face_t *faces[FACE_COUNT];
} PngCanvas;

static cairo_t *inked(Canvas *canvas, double grey)
{
    cairo_t *cairo = ((PngCanvas *)canvas)->cairo;
    cairo_set_source_rgb(cairo, grey, grey, grey);
    return cairo;
}

static void stroke(cairo_t *cairo, Nib nib)
{
    cairo_set_line_width(cairo, nib.width);
    cairo_set_dash(cairo, (double[]){FIGURE_DASH, FIGURE_DASH_GAP}, nib.dashed ? 2 : 0, 0);
    cairo_stroke(cairo);
}

static void fill_box(Canvas *canvas, Extent box, double grey)
{
    cairo_t *cairo = inked(canvas, grey);
    cairo_rectangle(cairo, box.x, box.y, box.width, box.height);
    cairo_fill(cairo);
}

static void frame_box(Canvas *canvas, Extent box, Nib nib)
{
    cairo_t *cairo = inked(canvas, nib.grey);
    cairo_rectangle(cairo, box.x, box.y, box.width, box.height);
    stroke(cairo, nib);
}

static void draw_line(Canvas *canvas, Extent line, Nib nib)
{
    cairo_t *cairo = inked(canvas, nib.grey);
    cairo_move_to(cairo, line.x, line.y);
    cairo_rel_line_to(cairo, line.width, line.height);
    stroke(cairo, nib);
}

static void write_text(Canvas *canvas, const TextLine *text, double x, double baseline, double grey)
{
    cairo_t *cairo = inked(canvas, grey);
    cairo_set_font_size(cairo, text->size);
    ARRAY_FOREACH (const Glyph, glyph, text->glyphs) {
        cairo_set_font_face(cairo, ((PngCanvas *)canvas)->faces[glyph->face]);
        cairo_show_glyphs(cairo, &(cairo_glyph_t){glyph->id, x + glyph->x, baseline + glyph->y}, 1);
    }
}

static cairo_font_face_t *open_face(Face face)
{
    FcPattern *pattern = FcPatternBuild(NULL, FC_FILE, FcTypeString, fonts_file(face)->path,
                                        FC_HINTING, FcTypeBool, FcFalse, NULL);
    cairo_font_face_t *opened = cairo_ft_font_face_create_for_pattern(pattern);
    FcPatternDestroy(pattern);
    return opened;
}

/* One thread at a time, since cairo shares faces among threads with no lock of its own. */
static void draw_on(cairo_surface_t *image, const Figure *figure, Typesetter *typesetter)
{
    static GMutex lock;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    PngCanvas png = {{fill_box, frame_box, draw_line, write_text}, cairo_create(image)};
    for (Face face = 0; face < FACE_COUNT; face++)
        png.faces[face] = open_face(face);
    cairo_paint(inked(&png.canvas, 1));
    cairo_scale(png.cairo, FIGURE_PNG_PIXELS_PER_POINT, FIGURE_PNG_PIXELS_PER_POINT);
    cairo_translate(png.cairo, 1, 1);
    figure_draw(figure, &png.canvas, typesetter);
    cairo_destroy(png.cairo);
    for (Face face = 0; face < FACE_COUNT; face++)
        cairo_font_face_destroy(png.faces[face]);
}

static cairo_status_t collect_bytes(void *array, const unsigned char *data, unsigned int length)
{
    g_byte_array_append(array, data, length);
    return CAIRO_STATUS_SUCCESS;
}

/* Each side gets a point of margin, which keeps the outlines along the edges whole. */
static int pixels(double points)
{
    return (int)ceil((points + 2) * FIGURE_PNG_PIXELS_PER_POINT);
}

GBytes *figure_to_png(const Figure *figure, GError **error)
{
    Typesetter *typesetter = typeset_begin(error);
    if (!typesetter)
        return NULL;
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, pixels(figure->width),
                                                        pixels(figure->height));
    draw_on(image, figure, typesetter);

    g_autoptr(GByteArray) png = g_byte_array_new();
    cairo_status_t status = cairo_surface_write_to_png_stream(image, collect_bytes, png);
    cairo_surface_destroy(image);
    if (status == CAIRO_STATUS_SUCCESS)
        return g_byte_array_free_to_bytes(g_steal_pointer(&png));
    (void)FAIL(error, "output.cannot-draw", ARG("cause", cairo_status_to_string(status)));
    return NULL;
}
