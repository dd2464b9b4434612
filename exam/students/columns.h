/* Which columns of a table, or which "Key:" lines of a text, say who a student is. */
#pragma once

#include "exam/students/student.h"
#include "formats/table.h"

typedef enum {
    COLUMN_NONE = -1,
    COLUMN_FULL_NAME,
    COLUMN_SURNAME,
    COLUMN_FIRST_NAME, /* alone, it may hold the whole name */
    COLUMN_PATRONYMIC,
    COLUMN_GROUP,
    COLUMN_ID,
    COLUMN_EMAIL,
    COLUMN_VARIANT,
    COLUMN_PAPER,
    COLUMN_ROW_NUMBER,
    COLUMN_TIMESTAMP,
    COLUMN_COUNT,
} Column;

/* What a title or a key stands for, in Russian or English, in any case and with any punctuation.
 * All of it must be known: «ФИО студента» is a name, and «ФИО преподавателя» is COLUMN_NONE. */
Column column_from_title(const char *title);

/* The key of the wording entry that names the column to people. */
const char *column_wording_key(Column column);

typedef struct {
    int index[COLUMN_COUNT]; /* for row_cell(); -1 when the table has no such column */
} Columns;

Columns columns_none(void);
bool columns_have_name(const Columns *columns);

/* Whether the row is a header: one with a title for a name, an id, an e-mail or a paper's code, and
 * with nobody's name or address in it. Of two titles for one thing, the more exact is taken. */
bool columns_from_header(const Row *row, Columns *columns);

/* The cell's text; "" when there is no such column, or only a dash or «нет» stands in it. */
const char *columns_text(const Columns *columns, const Row *row, Column column);

/* A new student with the row's id, name, group, e-mail and paper's code. A name in several columns
 * is joined, surname first. */
Student *columns_student(const Columns *columns, const Row *row);
