/* Sets tables in a page layout. */
#pragma once

#include "document/pdf/page_layout.h"

void page_layout_add_table(PageLayout *page_layout, const Doc *table);
