/* How a figure's shapes look, whatever they are drawn on. */
#pragma once

#include "document/figure.h"

#define FIGURE_HATCH_WIDTH 0.5
#define FIGURE_DASH 3.0
#define FIGURE_DASH_GAP 2.0
/* How far a label's baseline is below its middle, as a share of the font's size. */
#define FIGURE_BASELINE_DROP 0.36

/* From 0, black, to 1, white. */
double figure_fill_grey(FigureFill fill);
double figure_stroke_width(FigureStroke stroke);

/* Calls `draw` with each diagonal of a hatched box: it starts at x, y and goes `run` to the right
 * and as far up. Those of neighbouring boxes join. */
typedef void FigureDiagonal(double x, double y, double run, void *data);
void figure_hatch(const Shape *box, FigureDiagonal *draw, void *data);
