#include "grader/reports/exam_status.h"

#include "grader/reports/reports.h"
#include "grader/review/queue.h"

static void count_keys(const Results *results, guint counts[GPU_STATUS_COUNT])
{
    GHashTableIter papers;
    g_hash_table_iter_init(&papers, results->papers);
    for (void *paper; g_hash_table_iter_next(&papers, NULL, &paper);) {
        const GPtrArray *tasks = ((const Paper *)paper)->tasks;
        PTR_ARRAY_FOREACH (const Task, task, tasks) {
            const GPtrArray *keys = task->keys;
            for (guint j = 0; j < keys->len; j++)
                counts[key_status(keys->pdata[j])]++;
        }
    }
}

static Message *describe_keys(const guint counts[GPU_STATUS_COUNT], const Wording *wording)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (GpuStatus status = 0; status < GPU_STATUS_COUNT; status++)
        if (counts[status])
            g_string_append_printf(list, "%s%s — %u", list->len ? "; " : "",
                                   gpu_status_words(status, wording), counts[status]);
    return MESSAGE("status.key", ARG("list", list->str));
}

static bool has_file(const Exam *exam, const char *relative)
{
    g_autofree char *path = exam_path(exam, relative);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static bool anyone_failed(const Exam *exam, const Results *results)
{
    const GArray *scale = exam->settings->scale;
    PTR_ARRAY_FOREACH (const StudentResult, result, results->students)
        if (!result->grade || result->grade == &g_array_index(scale, GradeStep, scale->len - 1))
            return true;
    return false;
}

static NextStep next_step(Exam *exam, const Results *results, const ExamStatus *status)
{
    if (!status->has_key)
        return STEP_SOLVE;
    if (status->problems > 0)
        return STEP_SETTLE;
    if (status->graded == 0)
        return STEP_COLLECT;
    if (!reports_are_current(exam, results))
        return STEP_GRADE;
    return anyone_failed(exam, results) ? STEP_RETAKE : STEP_DONE;
}

static void count_works(const Results *results, ExamStatus *status)
{
    PTR_ARRAY_FOREACH (const StudentResult, result, results->students)
        status->handed += result->submissions > 0 || result->grade;
    g_autoptr(GArray) queue = queue_new(results);
    status->cases = queue->len;
    ARRAY_FOREACH (const Case, item, queue) {
        const Work *work = item->concern->work;
        status->unowned += work && !work->match.student;
    }
}

ExamStatus *exam_status_new(Exam *exam, const Results *results)
{
    const Settings *settings = exam->settings;
    ExamStatus *status = g_new(ExamStatus, 1);
    *status = (ExamStatus){.title = g_strdup(settings->title),
                           .personal = settings->personal,
                           .tasks = settings->tasks->len,
                           .next = STEP_ISSUE};
    for (guint i = 0; i < settings->tasks->len; i++)
        status->points += settings_points(settings->tasks->pdata[i], 0, 1);
    if (!results)
        return status;

    g_autoptr(GPtrArray) codes = record_paper_codes(exam->record, PAPER_EXAM);
    status->students = results->students->len;
    status->papers = codes->len;
    count_keys(results, status->keys);
    status->has_key = has_file(exam, "key/key.xlsx");
    status->graded = results_count(results, STUDENT_GRADED);
    status->in_review = results_count(results, STUDENT_REVIEW);
    status->missing = results_count(results, STUDENT_MISSING);
    status->problems = results_problems(results);
    count_works(results, status);
    status->next = next_step(exam, results, status);
    return status;
}

void exam_status_free(ExamStatus *status)
{
    if (status)
        g_free(status->title);
    g_free(status);
}

GPtrArray *exam_status_lines(const ExamStatus *status, const char *dir, const Wording *wording)
{
    static const char *const steps[] = {
        [STEP_SOLVE] = "status.next.solve",   [STEP_COLLECT] = "status.next.collect",
        [STEP_SETTLE] = "status.next.settle", [STEP_GRADE] = "status.next.grade",
        [STEP_RETAKE] = "status.next.retake", [STEP_DONE] = "status.next.done",
    };
    GPtrArray *lines = message_list_new();
    if (status->next == STEP_ISSUE) {
        g_ptr_array_add(lines, MESSAGE("status.not-issued", ARG("title", status->title),
                                       ARG("tasks", status->tasks), ARG("dir", dir)));
        return lines;
    }
    g_ptr_array_add(lines, MESSAGE("status.issued", ARG("title", status->title),
                                   ARG("students", status->students), ARG("papers", status->papers),
                                   ARG("personal", status->personal)));
    g_ptr_array_add(lines, describe_keys(status->keys, wording));
    g_ptr_array_add(lines,
                    MESSAGE("status.marks", ARG("graded", status->graded),
                            ARG("review", status->in_review), ARG("missing", status->missing),
                            ARG("problems", status->problems)));
    g_ptr_array_add(lines, MESSAGE(steps[status->next], ARG("dir", dir)));
    if (status->keys[GPU_NOT_RUN] > 0)
        g_ptr_array_add(lines, MESSAGE("status.confirm", ARG("dir", dir)));
    return lines;
}
