/* Writes a document as plain text, for a terminal or a .txt file. Figures are left out. */
#pragma once

#include "document/doc.h"

char *doc_to_text(const Doc *doc);
