/* A work, or one task of it, that is nothing but numbered answers. */
#pragma once

#include "grader/reading/guide.h"
#include "grader/reading/paragraphs.h"

typedef struct {
    int ask;
    char *text;
    const Message *place;
    bool is_certain; /* every way to read the list gives the question this text */
} ListedAnswer;

/* The ListedAnswers in the order of the questions; NULL unless the paragraphs are such a list from
 * the first word to the last. */
GArray *answer_list_read(const Guide *guide, const Paragraph *paragraphs, guint count);

/* The same for the rest of a work, which may end in words such as «Остальное не успел». Takes those
 * paragraphs off `count`. */
GArray *answer_list_read_work(const Guide *guide, const Paragraph *paragraphs, guint *count);
