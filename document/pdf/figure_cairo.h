/* Draws a figure with cairo: into a PDF, or as a picture. */
#pragma once

#include "document/figure.h"
#include "document/pdf/typeset.h"

/* With its top left corner at the origin. */
void figure_draw(const Figure *figure, cairo_t *cairo, Typesetter *typesetter);

enum { FIGURE_PNG_PIXELS_PER_POINT = 2 };

/* On white, for where SVG is not taken. Fails when the fonts are missing. */
GBytes *figure_to_png(const Figure *figure, GError **error);

/* A cairo_write_func_t that appends to a GByteArray. */
cairo_status_t figure_collect_bytes(void *array, const unsigned char *data, unsigned int length);
