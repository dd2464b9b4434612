/* The lines of a text or a form that say whose it is: «ФИО: ...», «Вариант 7». */
#pragma once

#include "exam/students/columns.h"

/* The text given under each title; NULL where there is none. */
typedef struct {
    char *text[COLUMN_COUNT];
} Signature;

void signature_clear(Signature *signature);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Signature, signature_clear)

bool signature_has_name(const Signature *signature);

/* Whether both fill the column, and cannot mean one student by it. */
bool signature_differs(const Signature *a, const Signature *b, Column column);

/* Whether they differ in a name, an id, an e-mail or a paper's code. */
bool signature_is_anothers(const Signature *a, const Signature *b);

/* Copies what `own` does not say yet. */
void signature_complete(Signature *own, const Signature *more);

/* Both are true when the line or the row starts with a title, even if nothing is filled in. */
bool signature_from_line(const char *line, Signature *signature);
bool signature_from_cells(const Row *row, Signature *signature);

/* The variant that words such as «Контрольная работа, вариант 7» or «7-й вариант» name; or 0. */
int signature_find_variant(char *const *words);
