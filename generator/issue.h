/* Gives students their papers. Nothing that is issued is ever drawn again. */
#pragma once

#include "exam/papers/paper_files.h"
#include "generator/plan.h"

typedef struct {
    guint new_students, corrected_students, new_papers;
    guint unlisted_students; /* whom the record has and the roster has not: they stay */
} IssueCounts;

/* Adds the students of `roster` that the record lacks, with their papers, and takes over
 * corrections to those that it has. A new student whose variant is 0 gets a dealt or a drawn one.
 * Each new paper goes to `writer`, if there is one. Adds Messages to `warnings`. */
bool issue_papers(Exam *exam, const GPtrArray *roster, PaperWriter *writer, IssueCounts *counts,
                  GPtrArray *warnings, GError **error);
