/* The hidden sheet by which results/marks.xlsx is known, so that its points are never taken for
 * answers. Its first cell tells this exam's workbook from another's with the same class. The second
 * is filled when there is a review sheet, which the first release did not write. */
#pragma once

#include "formats/table.h"

#define MARKS_SIGN_SHEET "gpuexam-marks"
enum { MARKS_SIGN_EXAM, MARKS_SIGN_REVIEW };

/* NULL when the book is not such a workbook. */
const Sheet *marks_sign_find(const Book *book);
