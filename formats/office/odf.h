/* What LibreOffice's documents and workbooks share: their parts, styles and white space. */
#pragma once

#include "formats/office/package.h"
#include "formats/text_style.h"

/* What is said beside the text rather than in it. */
#define ODF_ASIDES "annotation tracked-changes note ruby-text title desc forms scripts"

/* Adds the styles of both parts that have some. Fails first if the file has a password. */
bool odf_read_styles(const Package *package, StyleSheet *styles, GError **error);

/* Gives the handler the parts' elements of styles, and not the body. */
bool odf_parse_styles(const Package *package, const XmlHandler *handler, void *data,
                      GError **error);

/* `family` is "text", "paragraph", "table-cell" or "table"; a table's style may hide it. */
TextStyle odf_style(const StyleSheet *styles, const char *family, const char *name);

/* What an element such as <text:tab/> stands for; "" for any other. */
const char *odf_white_space(const char *name);
