#include "grader/reports/exam_status.h"

#include "grader/marking/changes.h"
#include "grader/quote.h"
#include "grader/stages.h"

static void count_keys(const Results *results, guint counts[GPU_STATUS_COUNT])
{
    GHashTableIter papers;
    g_hash_table_iter_init(&papers, results->papers);
    for (void *paper; g_hash_table_iter_next(&papers, NULL, &paper);) {
        const GPtrArray *tasks = ((const Paper *)paper)->tasks;
        for (guint i = 0; i < tasks->len; i++) {
            const GPtrArray *keys = ((const Task *)tasks->pdata[i])->keys;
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
    for (guint i = 0; i < results->students->len; i++) {
        const StudentResult *result = results->students->pdata[i];
        if (!result->grade || result->grade == &g_array_index(scale, GradeStep, scale->len - 1))
            return true;
    }
    return false;
}

static const char *next_step(Exam *exam, const Results *results)
{
    if (!has_file(exam, "key/key.xlsx"))
        return "status.next.solve";
    if (results_problems(results) > 0)
        return "status.next.settle";
    if (results_count(results, STUDENT_GRADED) == 0)
        return "status.next.collect";
    if (!has_file(exam, "results/gradebook.xlsx") || changes_pending(exam->record, results))
        return "status.next.grade";
    return anyone_failed(exam, results) ? "status.next.retake" : "status.next.done";
}

GPtrArray *standing_lines(Exam *exam, const Wording *wording, GError **error)
{
    g_autoptr(Results) results = stages_run(exam, error);
    if (!results)
        return NULL;
    guint counts[GPU_STATUS_COUNT] = {0};
    count_keys(results, counts);
    g_autoptr(GPtrArray) codes = record_paper_codes(exam->record, PAPER_EXAM);
    g_autofree char *dir = quote_for_shell(exam->dir);

    GPtrArray *lines = message_list_new();
    g_ptr_array_add(lines,
                    MESSAGE("status.issued", ARG("title", exam->settings->title),
                            ARG("students", results->students->len), ARG("papers", codes->len),
                            ARG("personal", exam->settings->personal)));
    g_ptr_array_add(lines, describe_keys(counts, wording));
    g_ptr_array_add(lines,
                    MESSAGE("status.marks", ARG("graded", results_count(results, STUDENT_GRADED)),
                            ARG("review", results_count(results, STUDENT_REVIEW)),
                            ARG("missing", results_count(results, STUDENT_MISSING)),
                            ARG("problems", results_problems(results))));
    g_ptr_array_add(lines, MESSAGE(next_step(exam, results), ARG("dir", dir)));
    if (counts[GPU_NOT_RUN] > 0)
        g_ptr_array_add(lines, MESSAGE("status.confirm", ARG("dir", dir)));
    return lines;
}
