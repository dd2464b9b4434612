/* Sets a document in a page layout. */
#pragma once

#include "document/pdf/page_layout.h"

/* The page layout borrows the document's figures. */
void page_layout_add_doc(PageLayout *page_layout, const Doc *doc);
