/* What the writer and the reader of the review sheet share.
 *
 * The sheet has a line of instructions, a hidden row of tags by which its columns are found
 * wherever they have been moved, the header, and then the rows. */
#pragma once

#include "grader/review/marks_sheet.h"

typedef enum {
    REVIEW_WORK,
    REVIEW_STUDENT,
    REVIEW_QUESTION, /* its first word is the label; with no label, the row is about the work */
    REVIEW_WORDS,
    REVIEW_PROPOSED,
    REVIEW_KEY,
    REVIEW_AGREE, /* yes or no */
    REVIEW_OTHER,
    REVIEW_WHY,
    REVIEW_COLUMNS,
} ReviewColumn;

const char *review_sheet_tag(ReviewColumn column);

/* In the record: what has been taken from each row, by review_sheet_row_name(). */
#define REVIEW_NOTE "review cells"
json_t *review_sheet_taken(Record *record);

/* `label` is NULL for the row that asks whose the work is. */
char *review_sheet_row_name(const Work *work, const char *label);
