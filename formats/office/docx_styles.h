/* Which text Word hides, strikes out or raises, by a run's own properties or through a style. */
#pragma once

#include "formats/office/docx_numbering.h"
#include "formats/text_style.h"

/* Adds the styles of a document, which may have none, by their ids; and tells `numbering`. */
bool docx_styles_read(const Package *package, StyleSheet *styles, Numbering *numbering,
                      GError **error);

/* Takes in a child of <w:rPr>. */
void docx_style_read_property(TextStyle *style, const char *name, const char **attributes);
