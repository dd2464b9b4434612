/* Counts the filled rows, cells and paragraphs of an office file in its raw XML. That is many times
 * quicker than parsing it, so a file that is too large is refused at once. It misses what an
 * attribute repeats; formats/book_builder.h has the last word. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Starts as zeros. */
typedef struct {
    int rows, cells;
    int paragraphs; /* since the last cell */
    int row_cells;
    bool paragraph_filled, cell_filled;
    bool cell_far;          /* its reference is past the last column allowed */
    size_t text_bytes;      /* since the last tag, in earlier pieces */
    bool text_has_entities; /* so it is shorter than it looks */
    GError *fault;          /* private */
    char carried[64];       /* the end of the last piece, which may have cut a tag in two */
} Tally;

/* Fails once a limit is passed. */
bool tally_feed(Tally *tally, const char *piece, size_t size, GError **error);
