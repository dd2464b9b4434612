/* Looks for the paper that a work answers, when it does poorly on its student's own. */
#pragma once

#include "grader/marking/scoring.h"

/* In both, `own` is the work against its student's paper, and NULL means that nothing fits. */

/* With shared papers: the variant whose key fits far better. */
const Paper *better_fit_variant(const Marking *marking, const Work *work, const Scoring *own);

/* With personal ones: the classmate whose key fits too well for chance. */
const Student *better_fit_classmate(const Marking *marking, const Work *work, const Scoring *own);
