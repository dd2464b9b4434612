/* An answer's label as people write it: "1.1:", "1.1)", "1,1 =", «Задание 1.1 —». */
#pragma once

#include "formats/table.h"

typedef struct {
    int task, part;   /* `part` is 0 when only the task is named */
    char text[8];     /* "1.1", or "1" */
    const char *rest; /* what follows the label and its separator */
    bool worded;      /* a word such as «Задание» stands before it */
    bool firm;        /* its separator announces an answer; a space or a full stop does not */
} Label;

/* Whether `text` starts with a label. */
bool label_scan(const char *text, Label *label);

/* The same for a cell, in which a spreadsheet may have made a date of it. A bare task's number is
 * not a label there, since rows are numbered so. */
bool label_from_cell(const Cell *cell, Label *label);

/* Whether the row has several labels, in order, as the titles of answers do. */
bool label_fills_row(const Row *row);

/* Whether `text` starts as a label with a slip in it does: "1-2:", "1 2)", "1_2,4". */
bool label_is_mistyped(const char *text);

/* Where a further "1.2:" starts in the text after a label; NULL when none does. */
const char *label_find_next(const char *text);

/* Finds a label such as 1.2 among the words of `text`; `rest` is where to go on from. */
bool label_find_mention(const char *text, Label *label);

/* What follows «Ответ:» in `text`, or NULL; "" when the text is that word alone. */
const char *label_find_answer_word(const char *text);

/* The same, and sets `word` to where that word starts. */
const char *label_find_answer(const char *text, const char **word);
