/* A PDF's pages, drawn one after another. */
#pragma once

#include "document/figure.h"
#include "document/pdf/canvas.h"
#include "document/pdf/drawn_pages.h"

typedef struct PdfCanvas PdfCanvas;

/* `origin` is a page's size, with the point on it that is drawn at as 0, 0. */
PdfCanvas *pdf_canvas_new(Extent origin);
Canvas *pdf_canvas_base(PdfCanvas *pdf);

/* Draws a figure or its picture, scaled to fill `place`. */
void pdf_canvas_figure(PdfCanvas *pdf, const Figure *figure, Extent place, Typesetter *typesetter);

void pdf_canvas_end_page(PdfCanvas *pdf);

/* Frees `pdf` and returns the pages that were ended. */
DrawnPages *pdf_canvas_finish(PdfCanvas *pdf);
