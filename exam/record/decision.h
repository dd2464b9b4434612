/* What the lecturer has decided. Marks are never stored, only worked out from the works and these,
 * so a decision outlives any marking, and undoing it leaves no trace but in the log. */
#pragma once

#include "exam/record/record.h"

/* Beside each: what it is about, and what it says. */
typedef enum {
    DECISION_ASSIGN,   /* work: student */
    DECISION_IGNORE,   /* work */
    DECISION_CHOOSE,   /* work: it counts as it has been read; text: "3 7" if joined */
    DECISION_VARIANT,  /* work: paper */
    DECISION_REREAD,   /* work, label: text */
    DECISION_OVERRIDE, /* student, label: share */
    DECISION_ACCEPT,   /* paper or NULL for all, label: text */
    DECISION_VOID,     /* paper or NULL for all, label or a task's number */
    DECISION_KINDS,
} DecisionKind;

typedef struct Decision Decision;
struct Decision {
    DecisionKind kind;
    gint64 work, student;
    const char *paper, *label, *text;
    double share; /* of the answer's points, so that it follows a change of them */
    const char *reason;

    /* These are set on loading. */
    gint64 number;
    gint64 last_work; /* the last that the record held at the time */
    int position;     /* of its work among those joined: a join is loaded as a choice of each */
    const Decision *earlier; /* of the same kind and about the same */
};

/* Stores and logs a decision, which `description` puts into words. Returns its number. */
gint64 decision_add(Record *record, const Decision *decision, const Message *description);

/* Returns the entry that it makes in the log. */
Message *decision_undo(Record *record, gint64 number, GError **error);

/* Those in force. Threads may share them. */
typedef struct Decisions Decisions;
Decisions *decisions_load(Record *record);
void decisions_free(Decisions *decisions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Decisions, decisions_free)

/* The latest of a kind about the same things as `about`; NULL when there is none. */
const Decision *decisions_find(const Decisions *decisions, const Decision *about);
#define DECIDED(decisions, ...) decisions_find(decisions, &(Decision){__VA_ARGS__})

/* Those that are in force in only one of the two: a new array that borrows them. */
GPtrArray *decisions_difference(const Decisions *a, const Decisions *b);

/* Those of a kind about a work that no later one has replaced: a new array that borrows them. */
GPtrArray *decisions_of_work(const Decisions *decisions, DecisionKind kind, gint64 work);
