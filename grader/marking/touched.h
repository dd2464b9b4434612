/* Whose results a change in the decisions can alter. */
#pragma once

#include "grader/marking/results.h"

/* Notes how the Works stand, before the new decisions are applied to them. */
GArray *touched_note_works(const GPtrArray *works);

/* The set of the Students to mark again. `results` has the new decisions and the works as those
 * leave them, but still the old papers and marks. `before` is from touched_note_works(), and
 * `changed` has the Decisions that were made or undone. */
GHashTable *touched_find(const Results *results, const GArray *before, const GPtrArray *changed);
