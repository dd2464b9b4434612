/* Sets a document in a galley. */
#pragma once

#include "document/pdf/page_layout.h"

/* The galley borrows the document's figures. */
void galley_add_doc(Galley *galley, const Doc *doc);
