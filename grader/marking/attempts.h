/* From all of one student's works to their result. */
#pragma once

#include "grader/marking/scoring.h"
#include "grader/review/concern.h"

/* Fills in `result`, whose student is set. `works` are theirs, without the ignored ones. */
bool attempts_mark(const Marking *marking, const GPtrArray *works, StudentResult *result,
                   Concerns *concerns, GError **error);
