#include "document/figure_look.h"

#include <math.h>

enum { HATCH_STEP = 5, MOST_DIAGONALS = 1000 };

double figure_fill_grey(FigureFill fill)
{
    return fill == FILL_DARK ? 0.25 : fill == FILL_LIGHT ? 0.85 : 1;
}

double figure_stroke_width(FigureStroke stroke)
{
    return stroke == STROKE_THICK ? 1.5 : stroke == STROKE_DASHED ? 0.8 : 0.5;
}

void figure_hatch(const Shape *box, FigureDiagonal *draw, void *data)
{
    double left = fmin(box->x, box->x + box->width), right = left + fabs(box->width);
    double top = fmin(box->y, box->y + box->height), bottom = top + fabs(box->height);
    /* Along a diagonal x + y stays the same. */
    double first = floor((left + top) / HATCH_STEP) + 1;
    for (int i = 0; i < MOST_DIAGONALS && (first + i) * HATCH_STEP < right + bottom; i++) {
        double sum = (first + i) * HATCH_STEP;
        double x = fmax(left, sum - bottom);
        draw(x, sum - x, fmin(right, sum - top) - x, data);
    }
}
