/* Everything under results/. */
#pragma once

#include "exam/papers/render.h"
#include "grader/marking/results.h"

/* Brings the gradebook, its CSV, the grade sheets and the students' feedback up to date; the last
 * in `feedback_formats`. Adds Messages for the lecturer to `notes`, such as where an edited
 * gradebook was saved. */
bool reports_write(Exam *exam, const Results *results, Formats feedback_formats, GPtrArray *notes,
                   GError **error);

/* Whether they are all there, and were written from this class, these marks and these settings. */
bool reports_are_current(const Exam *exam, const Results *results);

/* Where a student's feedback is, in the exam's folder. */
char *reports_feedback_file(const Student *student, Format format);
