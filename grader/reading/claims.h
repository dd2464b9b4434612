/* Finds all that a work offers for each question. No key is looked at here. */
#pragma once

#include "grader/reading/claim.h"

/* Of Claim, in the order of the work. */
GArray *claims_of(const Outline *outline, const Guide *guide);
