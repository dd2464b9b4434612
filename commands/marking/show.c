#include "commands/marking/show.h"

#include "commands/out_path.h"
#include "grader/identity/handle.h"
#include "grader/reports/appeal_report.h"
#include "grader/stages.h"

void marks_result_free(MarksResult *result)
{
    g_clear_pointer(&result->results, results_free);
    exam_close(result->exam);
    g_free(result);
}

MarksResult *command_marks(const char *dir, GError **error)
{
    g_autoptr(MarksResult) result = g_new0(MarksResult, 1);
    result->exam = exam_open(dir, EXAM_READ, error);
    result->results = result->exam ? stages_run(result->exam, error) : NULL;
    return result->results ? g_steal_pointer(&result) : NULL;
}

static MarksResult *open_marks(const ShowRequest *request, GError **error)
{
    if ((request->student != NULL) + (request->work != NULL) + request->review == 1)
        return command_marks(request->dir, error);
    (void)FAIL_USAGE(error, "show.what");
    return NULL;
}

static GPtrArray *works_of(const Results *results, const Student *student)
{
    GPtrArray *works = g_ptr_array_new();
    PTR_ARRAY_FOREACH (Work, work, results->works)
        if (work->match.student == student && !work->is_page)
            g_ptr_array_add(works, work);
    return works;
}

static GPtrArray *works_in_review(const Results *results)
{
    GPtrArray *works = g_ptr_array_new();
    ARRAY_FOREACH (const Concern, concern, results->concerns) {
        const Work *work = concern->work;
        if (work)
            g_ptr_array_add(works, (Work *)work);
    }
    return works;
}

static GPtrArray *find_works(const Results *results, const ShowRequest *request, GError **error)
{
    if (request->review)
        return works_in_review(results);
    if (request->student) {
        const Student *student =
            student_index_find(results->student_index, request->student, error);
        return student ? works_of(results, student) : NULL;
    }
    const Work *work = results_find_work(results, request->work, error);
    if (!work)
        return NULL;
    GPtrArray *works = g_ptr_array_new();
    g_ptr_array_add(works, (Work *)work);
    return works;
}

Doc *command_show(const ShowRequest *request, const Wording *wording, GError **error)
{
    g_autoptr(MarksResult) marks = open_marks(request, error);
    if (!marks)
        return NULL;
    const Results *results = marks->results;
    if (request->student) {
        const Student *student =
            student_index_find(results->student_index, request->student, error);
        return student ? appeal_report_document(marks->exam, results, student, wording, error)
                       : NULL;
    }
    g_autoptr(GPtrArray) works = find_works(results, request, error);
    if (!works)
        return NULL;
    Doc *doc = doc_new();
    for (guint i = 0; i < works->len; i++)
        doc_adopt(doc, appeal_report_work(results, works->pdata[i], wording));
    return doc;
}

GPtrArray *command_save_works(const ShowRequest *request, const char *folder, GError **error)
{
    g_autoptr(MarksResult) marks = open_marks(request, error);
    g_autoptr(GPtrArray) works = marks ? find_works(marks->results, request, error) : NULL;
    if (!works || !out_path_check(marks->exam, folder, true, error))
        return NULL;
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < works->len; i++)
        if (!appeal_report_save_work(marks->exam, works->pdata[i], folder, paths, error))
            return NULL;
    return g_steal_pointer(&paths);
}
