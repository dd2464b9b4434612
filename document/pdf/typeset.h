/* Text, shaped and broken into lines once, and drawn with cairo any number of times.
 *
 * The papers of one exam share nearly all their sentences, so each thread remembers what it has
 * set. A character that the fonts lack is shown as U+FFFD. Lengths are in points. */
#pragma once

#include <cairo.h>

#include "document/doc.h"

typedef struct Typesetter Typesetter;

/* Starts a piece of work with the calling thread's typesetter. Whatever it gave for earlier work
 * may be forgotten. Fails when the fonts are missing. */
Typesetter *typeset_begin(GError **error);

#define TYPESET_UNWRAPPED 0.0
#define TYPESET_NARROWEST (-1.0) /* a word on each line */

typedef struct {
    double size;
    DocStyle style; /* DOC_BOLD and DOC_MONO, over those of the runs */
    double width;   /* a word that is longer is broken */
} TextSpec;

typedef struct {
    double width, size;
    GArray *glyphs; /* of cairo_glyph_t, from the start of the baseline */
    GArray *faces;  /* of cairo_font_face_t *, one for each glyph */
} TextLine;

typedef struct {
    double width;
    int line_count; /* at least 1 */
    TextLine lines[];
} TextBlock;

/* The runs of a heading, paragraph or cell; NULL is an empty one. */
const TextBlock *typeset_runs(Typesetter *typesetter, const Doc *block, TextSpec spec);
const TextBlock *typeset_text(Typesetter *typesetter, const char *text, TextSpec spec);

/* Draws lines in as few calls as it can, for each call is dear in a PDF. */
typedef struct Pen Pen;

Pen *pen_new(cairo_t *cairo);
void pen_write(Pen *pen, const TextLine *line, double x, double baseline, double grey);

/* Draws what has been written. Call it before anything else is drawn over the text. */
void pen_lift(Pen *pen);

/* Lifts it too. */
void pen_free(Pen *pen);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pen, pen_free)
