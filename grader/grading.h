/* A marking with all that it reads and writes: the marks workbook, the log of changes, the reports.
 *
 *   grading = grading_new(exam, error);              marks the class
 *   decide(exam, grading->results, &request, error);
 *   stages_rerun(exam, grading->results, error);     to see the effect at once; writes nothing
 *   grading_finish(exam, grading, NULL, error);      as often as the reports are wanted */
#pragma once

#include "exam/papers/render.h"
#include "formats/files/input.h"
#include "grader/marking/changes.h"
#include "grader/stages.h"

#define FEEDBACK_FORMATS (FORMAT_BIT(FORMAT_PDF) | FORMAT_BIT(FORMAT_HTML) | FORMAT_BIT(FORMAT_TXT))

typedef struct {
    Results *results;

    /* From the last grading_finish(). */
    GArray *changes;    /* of Change */
    GPtrArray *decided; /* Messages: the decisions newly taken from the marks workbook */
    GPtrArray *faults;  /* Messages: what could not be taken from it */
    GPtrArray *notes;   /* Messages about the reports */
} Grading;

/* From now on the students' feedback is written in these formats; at first it is HTML. */
void grading_set_formats(Exam *exam, Formats formats);
Formats grading_formats(Exam *exam);

/* Marks the class, and writes nothing. */
Grading *grading_new(Exam *exam, GError **error);

/* Takes in the decisions made since, and those typed into the marks workbook; then logs what has
 * changed and writes the reports. It runs inside the exam's transaction, which the caller commits.
 * `missing` may be NULL, and has the paths that were asked for and do not exist. It may replace
 * `results`, and after a failure `grading` can only be freed. */
bool grading_finish(Exam *exam, Grading *grading, const GPtrArray *missing, GError **error);

/* The same, with what was typed into a copy of the marks workbook as well. */
bool grading_finish_with_copy(Exam *exam, Grading *grading, const InputFile *copy, GError **error);

/* grading_new() and grading_finish() at once. */
Grading *grading_run(Exam *exam, const GPtrArray *missing, GError **error);
void grading_free(Grading *grading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grading, grading_free)
