/* A work cut into sentences, each placed under its task and weighed by where it stands.
 *
 * The title page, an introduction, a list of books and all that was copied from the paper are left
 * out. A label is only a hint: students number their own steps in the same way. */
#pragma once

#include "grader/intake/submission.h"
#include "grader/reading/amount.h"
#include "grader/reading/guide.h"

typedef enum {
    WEIGHT_WORKING,
    WEIGHT_CLOSING, /* «Вывод», «Итак», a summary, the text after a label, a short last line */
    WEIGHT_ANSWER, /* after «Ответ:», or in a field */
} Weight;

typedef struct {
    char *text;
    const Message *place;
    const TypedAnswer *field; /* or NULL */
    int task, ask;            /* the Section and the Ask that it stands under; or NONE */
    Weight weight;
    bool labelled; /* it follows its question's label, or the question itself */
    bool summary;  /* it may speak of any task */
    bool lost;     /* it is meant as an answer, but its label is missing or mistyped */
    bool unplaced; /* it may as well be an item's number, or another question's answer */
    bool corrects; /* it takes back what was said before: «UPD: …» */
    bool first;    /* under this task and label */
    bool last;     /* nothing with a number in it follows under this task and label */
    bool unsure;   /* an option with a remark beside it */

    Sentence *sentence; /* `text`, parsed */
    GArray *amounts;    /* of Amount: those in the sentence */
} Piece;

/* Whether it follows the label of one question, and not just a task's. */
static inline bool piece_follows_label(const Piece *piece)
{
    return piece->labelled && piece->ask != NONE;
}

/* How many cells of a row, after its first, start with a digit. */
int piece_count_figures(const Piece *piece);

/* An answer under a label that the paper lacks. */
typedef struct {
    char *label, *text;
    const Message *place;
} Stray;

typedef struct {
    GArray *pieces;
    GArray *strays;       /* of Stray */
    bool *has_section;    /* by task: whether the work has a heading or a label for it */
    bool *has_own_steps;  /* by task: the work numbers more steps than the task has questions */
    bool *options_copied; /* by question: its options are listed, and none is ticked */
} Outline;

/* With `exported`, the code of a task that went out by itself, only that task's fields are read. */
Outline *outline_new(const Submission *submission, const Paper *paper, const Guide *guide,
                     const char *exported);
void outline_free(Outline *outline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outline, outline_free)
