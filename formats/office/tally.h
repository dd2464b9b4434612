/* Counts the filled rows, cells and paragraphs of an office file in its raw XML. That is many times
 * quicker than parsing it, so a file that is too large is refused at once. It knows the markup
 * only as office programs write it; formats/book_builder.h has the last word. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Starts as zeros. */
typedef struct {
    gint64 rows, cells;
    int listed_cells; /* those that the file spells out, and does not just repeat */
    int paragraphs;   /* since the last cell */
    gint64 row_cells, column;
    int row_repeats, cell_repeats; /* of the open ones, beyond the first */
    bool paragraph_filled, cell_filled;
    bool cell_far;          /* it is past the last column allowed */
    size_t text_bytes;      /* since the last tag, in earlier pieces */
    bool text_has_entities; /* so it is shorter than it looks */
    GError *fault;          /* private */
    char carried[512];      /* the end of the last piece, which may have cut a tag in two */
} XmlTally;

/* Fails once a limit is passed. */
bool tally_feed(XmlTally *tally, const char *piece, size_t size, GError **error);
