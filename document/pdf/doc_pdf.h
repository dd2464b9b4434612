/* Writes documents as A4 PDF. The same documents always give the same bytes. */
#pragma once

#include "document/doc.h"
#include "document/pdf/drawn_pages.h"

/* `caption` is the file's title and its pages' footer. Fails when there is no font for the text.
 * Threads may call any of these at the same time. */
GBytes *doc_to_pdf(const Doc *doc, const char *caption, GError **error);

/* The two steps of that, for a file of several documents. Each one's pages are numbered on their
 * own, beside `footer`. */
DrawnPages *pdf_draw(const Doc *doc, const char *footer, GError **error);
GBytes *pdf_of_pages(const DrawnPages *pages, const char *title, GError **error);

/* Adds an empty page if the next would be the back of a sheet. */
void pdf_end_sheet(DrawnPages *pages);

/* Whether the fonts are there; the error says what to install. */
bool pdf_check_fonts(GError **error);
