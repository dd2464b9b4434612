/* What a person says of a case (grader/review/queue.h), and the decisions that it comes to. */
#pragma once

#include "grader/review/queue.h"

/* Beside each: what the Ruling's `text` is. */
typedef enum {
    RULING_READ,   /* what the student's answer is */
    RULING_BLANK,  /* none */
    RULING_RIGHT,  /* none */
    RULING_WRONG,  /* none */
    RULING_POINTS, /* the points */
    RULING_OWNER,  /* the student, as a command names one */
    RULING_IGNORE, /* none */
    RULING_REMEDY, /* the index of one of the concern's remedies */
    RULING_KINDS,
} RulingKind;

typedef struct {
    RulingKind kind;
    const char *text;
    const char *label; /* of the answer that is meant, when the case is about a whole work */
} Ruling;

/* Whether a ruling on `model` holds for a like case too. A reading does, since each answer is then
 * marked by its own key; points do if the key is the same. */
bool ruling_extends(const Ruling *ruling, const Case *model, const Case *like);

/* Adds the decisions to the record. As after decide(), no mark has changed yet. `made` gets what
 * the log says of each. */
bool ruling_decide(Exam *exam, const Results *results, const Case *item, const Ruling *ruling,
                   GPtrArray *made, GError **error);
