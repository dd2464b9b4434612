#include "cli/export.h"
#include "grader/stages.h"
#include "publish/moodle_grades.h"

typedef struct {
    char *out;
    int by; /* a MoodleKey */
    double max;
} Flags;

enum { MOST_POINTS = 10000 };

static const Field fields[] = {
    {"out", FIELD_TEXT, offsetof(Flags, out), .required = true},
    {"by", FIELD_WORD, offsetof(Flags, by), .words = WORDS("email", "id")},
    {"max", FIELD_REAL, offsetof(Flags, max), 1, MOST_POINTS},
    {0},
};

Status export_moodle_grades(Call *call, GError **error)
{
    Flags flags;
    if (!cli_parse(call, fields, &flags, 1, 1, error))
        return STATUS_FAILED;
    g_autoptr(Exam) exam = exam_open(call->words[0], EXAM_READ, error);
    if (!exam || !export_check_out(exam, flags.out, true, error))
        return STATUS_FAILED;
    g_autoptr(Results) results = stages_run(exam, error);
    if (!results)
        return STATUS_FAILED;

    MoodleGrades grades = moodle_grades_usual(results);
    if (flags.by != UNSET)
        grades.key = flags.by;
    if (flags.max != UNSET)
        grades.maximum = flags.max;
    guint rows;
    g_autoptr(GPtrArray) warnings = message_list_new();
    if (!moodle_grades_write(results, &grades, exam->settings->title, flags.out, &rows, warnings,
                             error))
        return STATUS_FAILED;
    cli_warn_all(warnings);
    SAY("moodle.grades-done", ARG("file", flags.out), ARG("rows", rows),
        ARG("students", results->students->len), ARG("max", grades.maximum),
        ARG("by-id", grades.key == MOODLE_BY_ID));

    guint problems = results_problems(results);
    if (problems == 0)
        return STATUS_DONE;
    TELL("moodle.problems", ARG("count", problems), ARG("dir", exam->dir));
    return STATUS_LOOK;
}
