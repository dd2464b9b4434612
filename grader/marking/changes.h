/* What a marking has changed since the last one. */
#pragma once

#include "grader/marking/results.h"

typedef struct {
    const Student *student;
    Message *message; /* from what to what, and why */
} Change;

/* Stores the results for next time, and logs and returns the Changes of points or grade. The first
 * mark of a student who had handed in nothing is not a change, unless it comes from one of the
 * files in `reread`, which stored_readings_refresh() gave, and may be NULL. */
GArray *changes_note(Record *record, const Results *results, GHashTable *reread);
