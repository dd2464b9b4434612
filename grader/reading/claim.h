/* Something in a work that could be the answer to a question. */
#pragma once

#include "grader/reading/outline.h"

typedef enum {
    RANK_TRACE,     /* the working passes through it; it can only raise a doubt */
    RANK_HINTED,    /* it has the right unit, somewhere in the working */
    RANK_SAID,      /* the working calls it by the question's own words */
    RANK_CONCLUDED, /* it closes the working */
    RANK_STATED,    /* it is given as the answer */
} Rank;

/* What a trace casts doubt on, beyond a wrong answer when the trace itself is right. */
typedef enum {
    RIVAL_OF_NONE,
    RIVAL_OF_BLANK,     /* only a blank, and not even a wrong answer: it fits too poorly */
    RIVAL_OF_NEIGHBOUR, /* any other answer in its own sentence */
    RIVAL_OF_EARLIER,   /* any other answer up to its own sentence */
} Rivalry;

typedef struct {
    int ask;
    const Piece *piece;
    char *text; /* as answer_read() takes it */
    Value value;
    Rank rank;
    bool readable;      /* if not, it is a "riddle": unreadable text in an answer's place */
    bool in_other_unit; /* a riddle that is a number, in a unit that was not asked for */
    Rivalry rivalry;
    bool sure; /* that it answers this question, and says no more than `text` does */
} Claim;

/* Whether it stands after the label of the question that it is a claim on. */
static inline bool claim_is_in_place(const Claim *claim)
{
    return claim->piece->labelled && claim->piece->ask == claim->ask;
}
