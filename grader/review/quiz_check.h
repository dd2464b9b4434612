/* Whether an attempt at a quiz has just what the exam has: one question of each task, unedited. */
#pragma once

#include "grader/marking/scoring.h"
#include "grader/review/concern.h"

/* Raises a concern where it has not. False when the work answers no exported task. */
bool quiz_check(const Marking *marking, const Work *work, const Scoring *scoring,
                Concerns *concerns);
