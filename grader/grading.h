/* One whole marking: typed marks in, results worked out, changes noted, reports written. */
#pragma once

#include "exam/papers/render.h"
#include "grader/marking/changes.h"

#define FEEDBACK_FORMATS (FORMAT_BIT(FORMAT_PDF) | FORMAT_BIT(FORMAT_HTML) | FORMAT_BIT(FORMAT_TXT))

typedef struct {
    Results *results;
    GArray *changes;    /* of Change */
    GPtrArray *decided; /* Messages: the decisions newly taken from the marks workbook */
    GPtrArray *notes;   /* Messages about the reports */
} Grading;

/* From now on the students' feedback is written in these formats; at first it is HTML. */
void grading_set_formats(Exam *exam, Formats formats);

/* Inside the exam's transaction, which the caller commits. `missing` may be NULL, and has the paths
 * that were asked for and do not exist. */
Grading *grading_run(Exam *exam, const GPtrArray *missing, GError **error);
void grading_free(Grading *grading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grading, grading_free)
