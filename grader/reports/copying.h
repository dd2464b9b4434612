/* Signs of copying: hints for the lecturer, which never change a mark.
 * docs/results.md gives the method and what it finds in simulated classes. */
#pragma once

#include "grader/marking/results.h"

/* Wrong answers of `student` that are too like what `other` had or wrote to be chance. */
typedef struct {
    const StudentResult *student, *other;
    GArray *from_key;  /* of guint: the columns whose answer is right on the other's paper */
    GArray *in_common; /* of guint: those in which the other gave the same wrong answer */
    /* The decimal logarithm of how much better copying from someone explains them than chance
     * does, with the size of the class allowed for. */
    double weight;
} CopyHint;

/* Returns an array of CopyHint, the weightiest first: at most one for each student, and one for a
 * pair. With `personal` papers anyone may be the source; otherwise only those with the same paper.
 */
GArray *copying_find(const Results *results, bool personal);
