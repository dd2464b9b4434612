/* Everything in a work that could be the answer to a question. No key is looked at here. */
#pragma once

#include "grader/reading/outline.h"

typedef enum {
    RANK_TRACE,     /* the working passes through it; it can only raise a doubt */
    RANK_HINTED,    /* it has the right unit, somewhere in the working */
    RANK_SAID,      /* the working calls it by the question's own words */
    RANK_CONCLUDED, /* it closes the working */
    RANK_STATED,    /* it is given as the answer */
} Rank;

typedef struct {
    int ask;
    const Piece *piece;
    char *text; /* as answer_read() takes it */
    Value value;
    Rank rank;
    bool readable; /* if not, it stands where the answer belongs, and is a riddle */
    bool rival;    /* a trace that stands beside the answer, and may be a second one */
    bool faint;    /* a trace that counts only against a blank */
    bool sure;     /* that it answers this question, and says no more than `text` does */
} Claim;

/* Of Claim, in the order of the work. */
GArray *claims_of(const Outline *outline, const Guide *guide);
