/* The styles of an XLSX workbook's cells. */
#pragma once

#include "formats/office/package.h"
#include "formats/spreadsheet/rich_text.h"

/* Appends a CellStyle for each, in the order of their numbers. A part that is missing has none. */
bool xlsx_styles_read(const Package *package, const char *part, GArray *styles, GError **error);

/* Takes in a child of a <font>, or of a run's <rPr>. */
void xlsx_font_read_property(TextStyle *font, const char *name, const char **attributes);
