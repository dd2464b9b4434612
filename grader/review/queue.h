/* All that waits for a person, as cases to take one at a time. */
#pragma once

#include "grader/review/concern.h"

/* One doubtful answer, or whatever else is amiss with a work or a key. It borrows from Results. */
typedef struct {
    char *id; /* "12:1.1" for an answer of work 12, "12" for that work; it outlasts any marking */
    const Concern *concern;
    const Doubt *doubt; /* or NULL */
} Case;

/* An array of Case. A work's cases are together, and the one about the whole work is first. */
GArray *queue_new(const Results *results);

/* The index of the case with this id, or of the first case of the work with it; else -1. */
int queue_find(const GArray *queue, const char *id);

/* The other cases with the same words, read in the same way, in answer to the same question. A new
 * array that borrows them. */
GPtrArray *queue_like(const GArray *queue, const Case *model);

/* Whether it is an answer of a work that only a person can read, such as a photograph. */
bool case_is_by_hand(const Case *item);

/* The concern's first remedy of a kind; NULL when it has none. */
const Remedy *case_remedy(const Case *item, DecisionKind kind);

/* The column of a case that has a doubt. */
const AnswerColumn *case_column(const Case *item, const Results *results);

/* A new text that changes whenever what is asked or offered does. */
char *case_digest(const Case *item);
