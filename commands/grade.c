#include "commands/grade.h"

#include "commands/format_choice.h"

GradeResult *grade_result_open(const char *dir, GError **error)
{
    g_autoptr(GradeResult) result = g_new0(GradeResult, 1);
    result->exam = exam_open(dir, EXAM_WRITE, error);
    return result->exam ? g_steal_pointer(&result) : NULL;
}

void release_folder(Exam *exam)
{
    if (exam->lock >= 0)
        close(exam->lock);
    exam->lock = -1;
}

bool grade_result_commit(GradeResult *result, const char *command, GError **error)
{
    if (!exam_commit(result->exam, command, error))
        return false;
    release_folder(result->exam);
    return true;
}

void grade_result_free(GradeResult *result)
{
    g_clear_pointer(&result->grading, grading_free);
    exam_close(result->exam);
    g_free(result);
}

GradeResult *command_grade(const GradeRequest *request, Outcome *outcome, GError **error)
{
    Formats formats;
    if (!format_choice(request->formats, FEEDBACK_FORMATS, 0, &formats, outcome, error))
        return NULL;
    g_autoptr(GradeResult) result = grade_result_open(request->dir, error);
    if (!result)
        return NULL;

    g_autoptr(GPtrArray) missing = g_ptr_array_new_with_free_func(g_free);
    bool has_paths = request->paths && *request->paths;
    if (has_paths && !intake_paths(result->exam, request->paths, request->encoding, &result->files,
                                   missing, error))
        return NULL;
    if (request->sent &&
        !intake_sent(result->exam, request->sent, request->encoding, &result->files, error))
        return NULL;
    if (request->formats)
        grading_set_formats(result->exam, formats);
    result->grading = grading_run(result->exam, missing, error);
    if (!result->grading || !grade_result_commit(result, "grade", error))
        return NULL;
    outcome->needs_look = results_problems(result->grading->results) > 0;
    return g_steal_pointer(&result);
}

GradeResult *command_take_marks(const char *dir, const InputFile *copy, GError **error)
{
    g_autoptr(GradeResult) result = grade_result_open(dir, error);
    bool done = result && (result->grading = grading_new(result->exam, error)) &&
                grading_finish_with_copy(result->exam, result->grading, copy, error) &&
                grade_result_commit(result, "grade", error);
    return done ? g_steal_pointer(&result) : NULL;
}
