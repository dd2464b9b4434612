/* A document as the record keeps it. What one release has stored, every later one reads. */
#pragma once

#include "document/doc.h"

/* Compact UTF-8 text. Figures are stored too. */
char *doc_store(const Doc *doc);

/* NULL when the text is damaged. */
Doc *doc_restore(const char *stored);
