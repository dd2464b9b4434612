#include "commands/publishing/export.h"

#include "base/output.h"
#include "commands/out_path.h"
#include "exam/labs/lab_tasks.h"
#include "grader/stages.h"
#include "publish/moodle/moodle.h"
#include "publish/selfcheck.h"

bool command_export_moodle(const MoodleExportRequest *request, Outcome *outcome, GError **error)
{
    g_autoptr(Exam) exam = exam_open(request->dir, EXAM_ISSUE, error);
    if (exam && exam->loss)
        g_ptr_array_add(outcome->warnings, message_copy(exam->loss));
    if (!exam || !out_path_check(exam, request->out, true, error))
        return false;

    MoodleCounts counts;
    guint variants = request->variants ? request->variants : (guint)exam->settings->variants;
    if (!moodle_export(exam, variants, request->out, &counts, outcome->warnings, error) ||
        !exam_commit(exam, "export moodle", error))
        return false;
    OUTCOME_DONE(outcome, "moodle.done", ARG("file", request->out), ARG("dir", exam->dir),
                 ARG("questions", counts.questions), ARG("issued", counts.issued));
    outcome->needs_look = counts.contradicted > 0;
    return true;
}

bool command_export_grades(const GradesExportRequest *request, Outcome *outcome, GError **error)
{
    g_autoptr(Exam) exam = exam_open(request->dir, EXAM_READ, error);
    if (!exam || !out_path_check(exam, request->out, true, error))
        return false;
    g_autoptr(Results) results = stages_run(exam, error);
    if (!results)
        return false;

    MoodleGrades grades = moodle_grades_usual(results);
    if (request->has_key)
        grades.key = request->key;
    if (request->maximum > 0)
        grades.maximum = request->maximum;
    guint rows;
    g_autoptr(GPtrArray) warnings = message_list_new();
    if (!moodle_grades_write(results, &grades, exam->settings->title, request->out, &rows, warnings,
                             error))
        return false;
    outcome_add_all(outcome->warnings, warnings);
    OUTCOME_DONE(outcome, "moodle.grades-done", ARG("file", request->out), ARG("rows", rows),
                 ARG("students", results->students->len), ARG("max", grades.maximum),
                 ARG("by-id", grades.key == MOODLE_BY_ID));

    guint problems = results_problems(results);
    outcome->needs_look = problems > 0;
    if (problems > 0)
        OUTCOME_PROBLEM(outcome, "moodle.problems", ARG("count", problems), ARG("dir", exam->dir));
    return true;
}

bool command_export_selfcheck(const SelfcheckExportRequest *request, Outcome *outcome,
                              GError **error)
{
    g_autoptr(Exam) exam = exam_open(request->dir, EXAM_WRITE, error);
    if (!exam || !out_path_check(exam, request->out, request->reveal, error))
        return false;

    if (request->reveal && !lab_tasks_leave_out(exam->settings, outcome->warnings, error))
        return false;

    SelfcheckCounts counts;
    g_autofree char *page = request->reveal ? selfcheck_reveal(exam, &counts, error)
                                            : selfcheck_practice(exam, request->sets, &counts,
                                                                 outcome->warnings, error);
    if (!page || !output_write(request->out, page, strlen(page), error) ||
        !exam_commit(exam, "export selfcheck", error))
        return false;
    if (request->reveal)
        OUTCOME_WARN(outcome, "selfcheck.revealed", ARG("file", request->out));
    if (counts.contradicted > 0)
        OUTCOME_WARN(outcome, "selfcheck.contradicted", ARG("count", counts.contradicted));
    OUTCOME_DONE(outcome, "selfcheck.done", ARG("file", request->out),
                 ARG("reveal", request->reveal), ARG("sets", counts.sets),
                 ARG("tasks", counts.tasks), ARG("kb", strlen(page) / 1024));
    outcome->needs_look = counts.contradicted > 0;
    return true;
}
