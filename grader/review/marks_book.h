/* results/marks.xlsx, in which the lecturer settles many things at once.
 *
 * The record remembers what each cell held when it was last read, and only a cell that has changed
 * since is a decision. So the file is never in the way of the commands, and a copy that stayed open
 * in a spreadsheet may be saved over it again. */
#pragma once

#include "grader/marking/results.h"

#define MARKS_BOOK "results/marks.xlsx"

/* Turns changed cells into decisions, checked against `results`, and adds them to `decided`. What
 * cannot be understood goes to `faults`; while there is any, the file must be left as it is. */
void marks_book_read(Exam *exam, const Results *results, GPtrArray *decided, GPtrArray *faults);

/* Writes the workbook if it is missing or out of date. */
bool marks_book_write(Exam *exam, const Results *results, GError **error);
