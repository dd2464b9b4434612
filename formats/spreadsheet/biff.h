/* The records of an XLS workbook, and the numbers and strings in them.
 *
 * Nothing is ever read past a record's end: such a read gives zeros and sets `damaged`, which
 * stays set, so a caller checks once when it has finished. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const guint8 *data;
    size_t size;
    int code_page; /* of all strings before Excel 97; from then on 0, for Unicode */

    size_t at, end; /* within the record, and its end */
    bool damaged;
} Biff;

/* Makes `offset` the place of the next record. */
void biff_seek(Biff *biff, size_t offset);

/* Enters the next record and gives its type; 0 once the stream is damaged. */
int biff_next(Biff *biff);

/* Reading goes on into the CONTINUE records that carry the rest of a long record. */
guint32 biff_integer(Biff *biff, int bytes);
double biff_double(Biff *biff);
double biff_packed_number(Biff *biff); /* Excel's "RK": 4 bytes */
void biff_skip(Biff *biff, size_t bytes);

/* A new UTF-8 string, from one that starts with a length of `length_bytes`. */
char *biff_string(Biff *biff, int length_bytes);

/* Where the font changes in a string. */
typedef struct {
    guint start; /* in UTF-16 units */
    guint font;
} BiffRun;

/* The same with a length of two bytes. It appends the string's own runs to `runs`. */
char *biff_rich_string(Biff *biff, GArray *runs);

/* Appends so many runs, of the size that this version has them in. */
void biff_runs(Biff *biff, guint count, GArray *runs);
