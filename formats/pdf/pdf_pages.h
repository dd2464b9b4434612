/* A PDF as a person sees it, through poppler: its pages' pictures, and where each word stands. */
#pragma once

#include <glib.h>

enum { PDF_MAX_PAGES = 200 }; /* the rest are not looked at */

/* In points, from the top left corner of the page as it is shown. */
typedef struct {
    guint page; /* from 0 */
    double left, top, right, bottom;
} PdfBox;

typedef struct {
    double width, height;
} PdfSize;

typedef struct {
    GArray *sizes;    /* of PdfSize, one for each page */
    GPtrArray *words; /* of strings, in the order of reading */
    GArray *boxes;    /* of PdfBox, one for each word */
} PdfPages;

PdfPages *pdf_pages_read(GBytes *pdf, GError **error);
void pdf_pages_free(PdfPages *pages);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PdfPages, pdf_pages_free)

/* A JPEG of a page counted from 0. */
GBytes *pdf_page_picture(GBytes *pdf, guint page, GError **error);
