/* The stage that finds, among all of one student's works, the one that counts, and scores it. */
#pragma once

#include "grader/marking/scoring.h"
#include "grader/review/concern.h"

typedef struct {
    Scoring *whole;      /* the marks; blank ones, with no work, when none counts */
    GPtrArray *parts;    /* the Scorings of the works that count: several when they are joined */
    GPtrArray *answered; /* the Scorings of all the works that might have counted */
    GPtrArray *unread;   /* the Works that have nothing to mark, and may hide an answer */
    GPtrArray *owned;    /* every Scoring above */
} Attempts;

/* `works` are those of the student of `concerns`, without the ignored ones. Where a person must say
 * which one counts, that is raised. */
Attempts *attempts_find(const Marking *marking, const GPtrArray *works, Concerns *concerns,
                        GError **error);
void attempts_free(Attempts *attempts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Attempts, attempts_free)
