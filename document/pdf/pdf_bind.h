/* Makes a PDF of drawn pages. */
#pragma once

#include "document/pdf/drawn_pages.h"

/* There must be a page, and all are of one size, in points. Fails when a font or a picture is
 * damaged. */
GBytes *pdf_bind(const DrawnPages *pages, double width, double height, const char *title,
                 GError **error);
