/* Writes a DOC_TABLE as WordprocessingML. */
#pragma once

#include "document/doc.h"

/* It fits between the margins of templates/docx/document.xml. */
void docx_append_table(GString *out, const Doc *table);
