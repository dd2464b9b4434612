/* Which of a student's works count: one, or several that are joined. */
#pragma once

#include "grader/marking/scoring.h"
#include "grader/review/concern.h"

/* `works` are the Scorings of the student's attempts, in the order of their arrival. Returns a join
 * of them (see grader/marking/join.h), which is empty when there are none or a person must first
 * choose. */
GPtrArray *counting_find(const Marking *marking, const GPtrArray *works, Concerns *concerns,
                         GError **error);
