/* A work as plain paragraphs and tables for a person to read, with the words in question marked. */
#pragma once

#include "formats/pdf/pdf_pages.h"
#include "grader/intake/submission.h"

enum { TRANSCRIPT_MAX_PARTS = 20000 }; /* the rest of a book is left out */

typedef enum { PART_TITLE, PART_PARAGRAPH, PART_FIRST_CELL, PART_NEXT_CELL } PartKind;

typedef struct {
    PartKind kind;
    char *text;
    char *struck;   /* what is struck out in it; or NULL */
    Message *place; /* may be NULL */
    guint from, to; /* the bytes of `text` that are marked; equal when none are */
} TranscriptPart;

/* Arrays of TranscriptPart. A submission has less of the file, but needs no reading. */
GArray *transcript_of_book(const Book *book);
GArray *transcript_of_submission(const Submission *submission);

/* Marks `words` where they stand at `place`. When they are not there, a place that is one row is
 * marked whole. Either may be NULL. */
void transcript_mark(GArray *transcript, const Message *place, const char *words);

/* The PdfBoxes of what is marked, on the printed pages of the same file: one for each line. */
GArray *transcript_boxes(const GArray *transcript, const PdfPages *pages);
