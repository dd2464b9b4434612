/* What a person should look at in a work that counts. */
#pragma once

#include "grader/marking/scoring.h"
#include "grader/review/concern.h"

bool review_work(const Marking *marking, const Work *work, const Scoring *scoring,
                 Concerns *concerns, GError **error);

/* The same for a student's file that has nothing to mark, such as a photograph. */
void review_unread(const Marking *marking, const Work *work, const Scoring *scoring,
                   bool has_attempt, Concerns *concerns);
