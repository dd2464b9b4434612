/* Makes out the columns of a class list from what stands in them. */
#pragma once

#include "exam/students/columns.h"

enum { SPLIT_NAME_CELL = 2 };

/* A line as a row with that number. Its cells are the list's number, what else stands before the
 * name, the name, and each thing after it: "1.", "", "Иванов Иван", "ИУ7-31". What the row points
 * to is added to `storage`, which frees with g_free(). */
Row roster_split_line(const char *text, int number, GPtrArray *storage);

typedef struct {
    Columns columns;
    bool has_second_list; /* another column holds full names too */
    Message *report;      /* how the columns were read, when there is more than a name and a №;
                             the caller frees it */
} ColumnGuess;

/* `rows` is an array of Row. */
ColumnGuess roster_guess_columns(const GArray *rows);

/* «ФИО» may be merged over the surname, the first name and the patronymic. Puts them in its place
 * in `columns`, if that is what stands under the sheet's `header`. */
void roster_guess_name_span(const Sheet *sheet, const Row *header, Columns *columns);

/* A column that `columns` leave out, though it seems to hold a part of the names; or -1. */
int roster_guess_unread_name(const GArray *rows, const Columns *columns);
