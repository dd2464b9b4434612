/* Notices a work that answers another paper than its student's. */
#pragma once

#include "grader/marking/scoring.h"
#include "grader/review/concern.h"

/* The shared paper of a variant, or the paper with a code however it is typed; else NULL. */
const Paper *variant_paper(const Results *results, int variant);
const Paper *variant_paper_by_code(const Results *results, const char *code);

/* Raises a concern, with both scores, when the work states another paper or fits one far better
 * than `own`, which is the work against the student's. */
bool variant_check(const Marking *marking, const Work *work, const Scoring *own, Concerns *concerns,
                   GError **error);
