/* The review items that belong to the class, and the one list of all items. */
#pragma once

#include "grader/marking/results.h"

/* Makes the `class_concerns` and the `concerns` of `results` afresh, once every student is marked.
 * `papers` are those that it has, in the record's order. */
void class_review(const Exam *exam, Results *results, const GPtrArray *papers);

/* Adds a problem with a file that is not in the record. It lasts until the next class_review(). */
void class_review_add_problem(Results *results, const char *file, Message *taken);
