/* LibreOffice's documents, read as formats/office/docx_reader.h reads Word's. */
#pragma once

#include "formats/book_builder.h"
#include "formats/office/package.h"

bool odt_read(const Package *package, BookBuilder *builder, GError **error);
