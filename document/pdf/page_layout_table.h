/* Sets tables in a galley. */
#pragma once

#include "document/pdf/page_layout.h"

void galley_add_table(Galley *galley, const Doc *table);
