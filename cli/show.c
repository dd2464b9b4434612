#include "cli/cli.h"
#include "grader/reports/appeal_report.h"
#include "grader/stages.h"

typedef struct {
    char *files, *work;
    bool review;
} Flags;

static const Field fields[] = {
    {"files", FIELD_TEXT, offsetof(Flags, files)},
    {"work", FIELD_TEXT, offsetof(Flags, work)},
    {"review", FIELD_SWITCH, offsetof(Flags, review)},
    {0},
};

static Status save_works(Exam *exam, const GPtrArray *works, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < works->len; i++)
        if (!appeal_report_save_work(exam, works->pdata[i], folder, paths, error))
            return STATUS_FAILED;
    SAY("show.saved", ARG("folder", folder), ARG("count", paths->len));
    for (guint i = 0; i < paths->len; i++)
        SAY("show.path", ARG("path", (const char *)paths->pdata[i]));
    return STATUS_DONE;
}

static Status show_student(Exam *exam, const Results *results, const char *word, const char *folder,
                           GError **error)
{
    const Student *student = student_index_find(results->student_index, word, error);
    if (!student)
        return STATUS_FAILED;
    if (folder) {
        g_autoptr(GPtrArray) works = g_ptr_array_new();
        for (guint i = 0; i < results->works->len; i++) {
            Work *work = results->works->pdata[i];
            if (work->match.student == student && !work->is_page)
                g_ptr_array_add(works, work);
        }
        return save_works(exam, works, folder, error);
    }
    g_autoptr(Doc) doc = appeal_report_document(exam, results, student, wording_for_user(), error);
    if (!doc)
        return STATUS_FAILED;
    cli_print_doc(doc);
    return STATUS_DONE;
}

static Status show_works(Exam *exam, const Results *results, const Flags *flags, GError **error)
{
    g_autoptr(GPtrArray) works = g_ptr_array_new();
    if (flags->work) {
        const Work *work = results_find_work(results, flags->work, error);
        if (!work)
            return STATUS_FAILED;
        g_ptr_array_add(works, (Work *)work);
    }
    for (guint i = 0; flags->review && i < results->concerns->len; i++)
        if (g_array_index(results->concerns, Concern, i).work)
            g_ptr_array_add(works, (Work *)g_array_index(results->concerns, Concern, i).work);
    if (flags->files)
        return save_works(exam, works, flags->files, error);

    g_autoptr(Doc) doc = doc_new();
    for (guint i = 0; i < works->len; i++)
        doc_adopt(doc, appeal_report_work(results, works->pdata[i], wording_for_user()));
    if (works->len > 0)
        cli_print_doc(doc);
    else
        SAY("show.no-review");
    return STATUS_DONE;
}

Status run_show(Call *call, GError **error)
{
    Flags flags;
    if (!cli_parse(call, fields, &flags, 1, 2, error))
        return STATUS_FAILED;
    const char *student = call->words[1];
    if ((student != NULL) + (flags.work != NULL) + flags.review != 1) {
        (void)FAIL_USAGE(error, "show.what");
        return STATUS_FAILED;
    }
    g_autoptr(Exam) exam = exam_open(call->words[0], EXAM_READ, error);
    g_autoptr(Results) results = exam ? stages_run(exam, error) : NULL;
    if (!results)
        return STATUS_FAILED;
    return student ? show_student(exam, results, student, flags.files, error)
                   : show_works(exam, results, &flags, error);
}
