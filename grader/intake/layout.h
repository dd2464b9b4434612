/* One student's work on a sheet or in a document, however it is laid out: our form, labels down a
 * column or along a row, or plain lines. */
#pragma once

#include "grader/intake/prose.h"

void layout_read(const Book *book, const Sheet *sheet, Prose *prose);
