/* Writes a figure as SVG. */
#pragma once

#include "document/figure.h"

/* Appends one <svg> element that stands alone, in a page or as a file: it has a viewBox, and no
 * styles or ids. `description` is for those who cannot see it. */
void figure_append_svg(GString *out, const Figure *figure, const char *description);
