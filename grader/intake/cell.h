/* What the readers of tables and of free text share. */
#pragma once

#include "exam/students/columns.h"
#include "grader/intake/submission.h"

/* A new message that says where a row is, in the terms of the program that shows the file. */
Message *cell_place(const Book *book, const Sheet *sheet, const Row *row);

/* Adds a cell as an answer, undoing what a spreadsheet did to it. */
TypedAnswer *cell_add_answer(Submission *submission, const char *label, const Cell *cell);

/* Adds a cell that stands where an answer might, though its `title` is no label. Takes `place`. */
void cell_add_loose(Submission *submission, const Cell *title, const Cell *cell, Message *place);

/* An unquoted comma in 0,75 moves every later cell under the wrong title. A new message if that
 * seems to have happened to the row; else NULL. */
Message *cell_find_shift(const Book *book, const Row *header, const Row *row);

/* Whether the text is «Ответ» or the like. */
bool cell_is_answer_title(const char *text);

/* The number in «7», «№ 7» or «7 вариант»; 0 when there is none. */
int cell_variant(const char *text);

/* Takes over who the row says it is from, where the submission does not say so yet. */
void cell_sign(Submission *submission, const Columns *columns, const Row *row);
