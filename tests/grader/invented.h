/* Results built by hand, for the tests of what is made from them. */
#pragma once

#include "grader/marking/results.h"

/* A class with nobody in it. Each task has so many integer answers, worth a point each. */
Results *invented_new(int tasks, int answers);
void invented_free(Results *results);

/* Adds a student who has handed in nothing. A paper that is new gets `keys`, one for each column.
 */
StudentResult *invented_add(Results *results, const char *name, const char *group, const char *code,
                            const gint64 *keys);

gint64 invented_key(const Results *results, const StudentResult *result, guint column);

/* Marks one answer, adds its point, and gives the student a grade, always the same. */
Mark *invented_answer(const Results *results, StudentResult *result, guint column, gint64 answer);
