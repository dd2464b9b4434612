/* The lecturer's commands: each checks what was typed against the results as they stand, and adds
 * a decision to the record. */
#pragma once

#include "grader/marking/results.h"

/* A command's words. Each kind needs those that exam/record/decision.h lists beside it. */
typedef struct {
    DecisionKind kind;
    const char *work, *student, *label, *text, *points, *reason;
    const char *paper; /* a variant's number or a paper's code; or `student` names its holder */
} DecisionRequest;

/* Returns what has been decided, as the log has it. */
Message *decide(Exam *exam, const Results *results, const DecisionRequest *request, GError **error);

/* The same for the choice of several works of one student as one. `works` ends in NULL. */
Message *decide_join(Exam *exam, const Results *results, char *const *works, const char *reason,
                     GError **error);

/* The number of the decision that either of those has returned. */
gint64 decide_number(const Message *made);

/* Points as people type them, from 0 to what the column is worth. */
bool decide_parse_points(const char *text, const AnswerColumn *column, double *points,
                         GError **error);

/* Sets a mark by hand, and returns the decision's number. */
gint64 decide_override(Record *record, const Student *student, const AnswerColumn *column,
                       double points, const char *reason);
