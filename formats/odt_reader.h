/* LibreOffice's documents, read as formats/docx_reader.h reads Word's. */
#pragma once

#include "formats/book_builder.h"
#include "formats/package.h"

bool odt_read(const Package *package, BookBuilder *builder, GError **error);
