/* A work's lines with the accidents of typing taken out, and the sentences in them. */
#pragma once

#include "grader/intake/submission.h"
#include "grader/reading/marker.h"

typedef struct {
    char *text;
    const Message *place;
    guint line; /* the index of its first Line */
    MarkerType start;
} Paragraph;

/* Of Paragraph. Wrapped lines are joined, and Markdown's emphasis and the rules of a form are gone.
 */
GArray *paragraphs_of(const Submission *submission);

/* Where the text's first sentence ends. */
const char *paragraph_sentence_end(const char *text);

/* Where the cell starts that follows a cell of working, before `end`; or NULL. */
const char *paragraph_result_cell(const char *text, const char *end);
