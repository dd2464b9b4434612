/* The automatic numbers of an ODT file's lists and headings, which have to be counted again. */
#pragma once

#include "formats/office/package.h"

typedef struct OdtNumbering OdtNumbering;

OdtNumbering *odt_numbering_read(const Package *package, GError **error);
void odt_numbering_free(OdtNumbering *numbering);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OdtNumbering, odt_numbering_free)

/* Follows the body's elements. For a paragraph that has a number, it returns the new label. */
char *odt_numbering_open(OdtNumbering *numbering, const char *name, const char **attributes);
void odt_numbering_close(OdtNumbering *numbering, const char *name);
