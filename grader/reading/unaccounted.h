/* Text that no answer accounts for, and that keeps a blank from being final:
 *
 *   any, under a lecturer's own task    its question is known by few words
 *   the last, under any other task      when nothing at all was read from that task
 *   a line that is only an answer       under the task, or anywhere if the task has no heading */
#pragma once

#include "grader/reading/claim.h"

/* The last such piece that could answer `ask`, the guide's `index`th, given all the work's Claims;
 * or NULL. */
const Piece *unaccounted_find(const Outline *outline, const GArray *claims, const Ask *ask,
                              int index);
