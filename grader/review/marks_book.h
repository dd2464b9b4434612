/* results/marks.xlsx, in which the lecturer settles many things at once.
 *
 * The record remembers what each cell held when it was last read, and only a cell that has changed
 * since is a decision. So the file is never in the way of the commands, and a copy that stayed open
 * in a spreadsheet may be saved over it again. */
#pragma once

#include "formats/files/input.h"
#include "grader/marking/results.h"

#define MARKS_BOOK "results/marks.xlsx"

/* Turns changed cells into decisions, checked against `results`, and adds them to `decided`. What
 * cannot be understood goes to `faults`; while there is any, the file must be left as it is. */
void marks_book_read(Exam *exam, const Results *results, GPtrArray *decided, GPtrArray *faults);

/* The same from a copy that was filled in elsewhere. Several may be out at once, so an empty cell
 * in one takes nothing back. Fails when it is not this exam's workbook. */
bool marks_book_read_copy(Exam *exam, const Results *results, const InputFile *copy,
                          GPtrArray *decided, GPtrArray *faults, GError **error);

/* Writes the workbook if it is missing or out of date. */
bool marks_book_write(Exam *exam, const Results *results, GError **error);
