/* Excel's workbooks since 2007. */
#pragma once

#include "formats/book_builder.h"
#include "formats/office/package.h"

bool xlsx_read(const Package *package, BookBuilder *builder, GError **error);
