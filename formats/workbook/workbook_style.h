/* How the styles of formats/workbook/workbook.h look. */
#pragma once

#include "formats/workbook/workbook.h"

void workbook_style_apply(lxw_format *format, WorkbookStyle style);
