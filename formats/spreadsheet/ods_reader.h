/* LibreOffice's workbooks. */
#pragma once

#include "formats/book_builder.h"
#include "formats/office/package.h"

bool ods_read(const Package *package, BookBuilder *builder, GError **error);
