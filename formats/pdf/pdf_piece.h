/* A PDF has no lines, paragraphs or tables: only pieces of text, each put at a place on a page. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    int page;                        /* from 1 */
    double page_width, page_height;  /* in points, like the rest */
    double left, right, top, bottom; /* from the page's top left corner */
    double middle;                   /* the height of its letters' middle, not its box's */
    double size;                     /* of its font; distances are judged in these */
    bool bold;
    GString *text;
} PdfPiece;

PdfPiece *piece_new(PdfPiece like, const char *text);
void piece_free(PdfPiece *piece);

/* An array that owns its pieces. */
GPtrArray *piece_list_new(void);

/* Whether they stand on one line, raised and lowered text included. */
bool piece_level_with(const PdfPiece *a, const PdfPiece *b);

/* Whether the text starts as a new paragraph does, and the rest of a sentence does not: with a
 * bullet, an item's number, or a heading such as "Answer:" or "Task 2". */
bool piece_starts_paragraph(const PdfPiece *piece);

/* Whether it is nothing but a bullet or an item's number: "•", "1.2.", "b)". */
bool piece_is_item_label(const PdfPiece *piece);

/* The length in bytes of the bullet that it starts with, or 0. */
size_t piece_bullet_length(const PdfPiece *piece);
