/* The two sheets of results/marks.xlsx (grader/review/marks_book.h) that the lecturer types into.
 */
#pragma once

#include "formats/table.h"
#include "formats/workbook/workbook.h"
#include "grader/marking/results.h"

/* Where the reading of a sheet leaves its Messages. */
typedef struct {
    GPtrArray *decided, *faults;
    bool is_copy; /* see marks_book_read_copy() */
} SheetReport;

/* Adds a fault with the cell's address. Takes `cause`. */
void sheet_report_fault(SheetReport *report, const Sheet *sheet, const Row *row, int column,
                        Message *cause);

/* For each sheet: `read` finds it in the book and turns its changed cells into decisions; it fails
 * when the sheet is not there. `describe` appends all that `write` would show. */

/* What waits for a person: a row for each doubtful answer, and for each work with no owner. */
bool review_sheet_read(Exam *exam, const Results *results, const Book *book, SheetReport *report,
                       GError **error);
void review_sheet_describe(const Exam *exam, const Results *results, GString *text);
bool review_sheet_is_empty(const Results *results);
lxw_worksheet *review_sheet_write(Exam *exam, const Results *results, Workbook *book);

/* Points by hand: a row for each student, and a column for each answer. */
bool points_sheet_read(Exam *exam, const Results *results, const Book *book, SheetReport *report,
                       GError **error);
void points_sheet_describe(const Results *results, GString *text);
lxw_worksheet *points_sheet_write(Exam *exam, const Results *results, Workbook *book);
