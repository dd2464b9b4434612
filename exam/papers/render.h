/* The formats that an exam's documents go out in. */
#pragma once

#include "document/pdf/drawn_pages.h"
#include "document/wording.h"

/* A record stores their bits: add to the end, and never renumber. */
typedef enum { FORMAT_PDF, FORMAT_HTML, FORMAT_TXT, FORMAT_XLSX, FORMAT_DOCX, FORMAT_COUNT } Format;

/* A bit for each Format. */
typedef guint Formats;
#define FORMAT_BIT(format) (1u << (format))

const char *format_extension(Format format);

/* Parses "pdf,html". Only those in `allowed` may be named; "none" names none. */
bool formats_parse(const char *list, Formats allowed, Formats *formats, GError **error);

/* Writes a document to a file in any format but XLSX. `caption` is its title and its footer. */
bool render_file(const char *path, Format format, const Doc *doc, const char *caption,
                 const Wording *wording, GError **error);

/* The same file in memory. */
GBytes *render_bytes(Format format, const Doc *doc, const char *caption, const Wording *wording,
                     GError **error);

/* Writes a PDF. */
bool render_pages(const char *path, const DrawnPages *pages, const char *title, GError **error);
