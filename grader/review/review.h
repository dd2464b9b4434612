/* The stage that finds what a person should look at in one student's marked works. */
#pragma once

#include "grader/marking/attempts.h"

bool review_attempts(const Marking *marking, const Attempts *attempts, Concerns *concerns,
                     GError **error);
