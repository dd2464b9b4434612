/* What every reader gives, whatever the file was: sheets of rows of cells. */
#pragma once

#include "base/message.h"

/* Stands in a text where the file has a picture, or an equation that cannot be read: U+FFFC. */
#define PICTURE_MARK "\uFFFC"

typedef enum {
    CELL_TEXT,
    CELL_NUMBER,  /* `text` has at most 15 significant digits, a dot and no exponent: "0.75";
                     a number formatted as 000000 keeps its zeros */
    CELL_PERCENT, /* a number formatted as a percentage; `text` is "75%" for 0.75, not rounded to
                     the digits that the sheet shows */
    CELL_DATE,    /* `text` is "2026-01-31" or "2026-01-31 10:23:00"; see also `date` */
    CELL_LOST,    /* something stands there that cannot be read: an error such as #DIV/0!, which is
                     then the `text`, or a formula whose value the file does not give: "=A1" */
} CellType;

typedef struct {
    CellType type;
    const char *text; /* valid UTF-8 in NFC, trimmed; no-break spaces are spaces; "" when empty */
    struct {
        int year, month, day;
    } date;
    const char *struck; /* what is struck out in the cell, and so is not in `text`; else NULL */
    bool hidden;        /* in a sheet's column that the user's program does not show */
} Cell;

typedef struct {
    int number; /* from 1, as the user's program shows it: the row, line or paragraph */
    /* The row as one string, cleaned like a cell, when the file has it so: a line of a text file,
     * not split at anything, or a paragraph of a document. NULL for a row of a sheet or table.
     * A quoted cell that runs over several lines is whole in the first one's row; the other lines
     * follow as rows with no cells. A line break in a paragraph starts a row of the same number. */
    const char *line;
    int count; /* up to the last cell that has text, struck out or not */
    Cell *cells;

    bool hidden;       /* a sheet's row that the user's program does not show */
    int page;          /* from 1 in a PDF; else 0 */
    const char *field; /* the tag of the form field that stands in the row; else NULL */
} Row;

typedef struct {
    const char *name; /* "" when the format has no sheets */
    bool hidden;
    int count;
    Row *rows; /* empty rows are left out */
} Sheet;

typedef enum {
    BOOK_TEXT,
    BOOK_XLSX,
    BOOK_XLS,
    BOOK_ODS,
    BOOK_DOCX,
    BOOK_ODT,
    BOOK_HTML,
    BOOK_PDF,
    BOOK_DOC,
    BOOK_RTF,
} BookFormat;

typedef struct {
    BookFormat format;
    int count;
    Sheet *sheets;        /* a text file or a document is one sheet */
    const char *margins;  /* the lines of its pages' headers and footers, cleaned like a cell */
    const char *encoding; /* that a text file or a web page was read in; else NULL */
    GPtrArray *warnings;  /* of Message: what a person should know about how it was read */

    GPtrArray *storage; /* private, like the next */
    GStringChunk *texts;
} Book;

void book_free(Book *book);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Book, book_free)

/* The cell in a column counted from 0; an empty one for a column that is negative or past the end.
 */
const Cell *row_cell(const Row *row, int column);
