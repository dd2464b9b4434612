#include "grader/reports/appeal_report.h"

#include "base/output.h"
#include "exam/labs/lab.h"
#include "exam/record/log.h"
#include "exam/record/reissues.h"
#include "exam/record/works.h"
#include "grader/intake/file_part.h"
#include "grader/intake/intake.h"
#include "grader/marking/join.h"
#include "grader/marking/scoring.h"
#include "grader/quote.h"
#include "grader/reports/confirmed_report.h"
#include "grader/reports/feedback.h"
#include "grader/reports/lab_feedback.h"
#include "grader/review/concern.h"
#include "solver/solution.h"

static void add_head(Doc *doc, const StudentResult *result, const Wording *wording)
{
    const Student *student = result->student;
    const char *marked_by = result->scores[0].paper;
    g_autofree char *name = quote_student(student);
    WORDING_ADD(wording, doc, "show.head", ARG("student", name), ARG("variant", student->variant),
                ARG("code", student->paper),
                ARG("other", g_str_equal(marked_by, student->paper) ? NULL : marked_by),
                ARG("grade", result->grade ? result->grade->name : NULL),
                ARG("points", result->points), ARG("max", result->max_points),
                ARG("missing", result->status == STUDENT_MISSING),
                ARG("review", result->status == STUDENT_REVIEW), ARG("checks", result->checks_used),
                ARG("withdrawn", student->withdrawn));
}

/* The answers of the work that counts are shown under their tasks; those of others, here. */
static char *list_answers(const Submission *submission)
{
    GString *list = g_string_new(NULL);
    for (guint i = 0; submission && i < submission->answers->len; i++) {
        const TypedAnswer *answer = &g_array_index(submission->answers, TypedAnswer, i);
        g_autofree char *text = quote_excerpt(answer->text);
        if (*text)
            g_string_append_printf(list, "\n%s: %s", answer->label, text);
    }
    return g_string_free(list, FALSE);
}

static Doc *add_section(Doc *doc, const char *key, const Wording *wording)
{
    doc_add_text(doc, DOC_HEADING, wording_phrase(wording, key));
    return doc_add(doc, DOC_LIST, DOC_PLAIN);
}

static void add_item(Doc *list, const Message *message, const Wording *wording)
{
    g_autofree char *text = wording_message(wording, message);
    doc_add_text(list, DOC_PARAGRAPH, text);
}

/* The labels of the answers that a joined work takes from `work`; or NULL. */
static char *list_taken(const GArray *sources, const Work *work)
{
    for (guint i = 0; sources->len > 1 && i < sources->len; i++) {
        const Source *source = &g_array_index(sources, Source, i);
        if (source->work == work)
            return g_strjoinv(", ", (char **)source->labels->pdata);
    }
    return NULL;
}

static void add_works(Doc *doc, const Results *results, const StudentResult *result,
                      const Wording *wording)
{
    g_autoptr(GArray) sources = join_sources(results, result->scores);
    Doc *list = NULL;
    PTR_ARRAY_FOREACH (const Work, work, results->works) {
        if (work->match.student != result->student)
            continue;
        g_autoptr(Message) name = concern_name_work(work);
        g_autofree char *time = log_time(work->received);
        g_autofree char *taken = list_taken(sources, work);
        g_autofree char *answers = list_answers(work == result->work ? NULL : work->submission);
        g_autoptr(Message) item = MESSAGE(
            "show.work", ARG("name", name), ARG("time", time),
            ARG("counts", work == result->work && !taken), ARG("taken", taken),
            ARG("ignored", work_is_left_out(work)), ARG("page", work->is_page),
            ARG("report", work->is_report && work != result->work && !taken),
            ARG("fault",
                work->is_report || work->is_page || work->confirmation ? NULL : work->fault),
            ARG("answers", answers));
        list = list ? list : add_section(doc, "show.works", wording);
        add_item(list, item, wording);
    }
    PTR_ARRAY_FOREACH (const Work, work, results->works)
        if (work->match.student == result->student)
            confirmed_report_add(doc, work, wording);
}

static void add_answer(Doc *doc, const AnswerColumn *column, const Score *score,
                       const char *verdict, const Wording *wording)
{
    const Question *question = score->task->questions->pdata[column->index];
    const Key *key = score->task->keys->pdata[column->index];
    const Mark *mark = &score->mark;
    g_autofree char *typed = mark->typed ? quote_line(mark->typed) : NULL;
    g_autofree char *read = mark->read ? answer_describe(question, &mark->value, wording) : NULL;
    g_autofree char *mistake = mark_mistake_words(mark, wording);
    g_autofree char *right = key_describe(question, key->right, wording);
    g_autofree char *seen = key_describe(question, key->evidence.values, wording);
    g_autofree char *remark = solution_remark(question, key, wording);
    feedback_add_question(doc, question, wording);
    if (task_is_lab(score->task)) {
        WORDING_ADD(wording, doc, "lab-mark.answer",
                    ARG("verdict", verdict_words(mark->verdict, wording)),
                    ARG("waits", mark->verdict == VERDICT_UNREADABLE), ARG("points", score->points),
                    ARG("max", column->points), ARG("note", mark->note), ARG("file", typed));
        return;
    }
    WORDING_ADD(wording, doc, "show.answer", ARG("verdict", verdict), ARG("points", score->points),
                ARG("max", column->points), ARG("note", mark->note), ARG("typed", typed),
                ARG("read", read), ARG("mistake", mistake), ARG("right", right),
                ARG("status", gpu_status_words(key_status(key), wording)), ARG("seen", seen),
                ARG("remark", remark));
}

static bool add_tasks(Doc *doc, Exam *exam, const Results *results, const StudentResult *result,
                      const Wording *wording, GError **error)
{
    g_autoptr(Paper) paper = NULL;
    for (guint i = 0; i < results->columns->len; i++) {
        const AnswerColumn *column = &g_array_index(results->columns, AnswerColumn, i);
        if (column->index == 0 &&
            !score_add_statement(doc, exam->record, &result->scores[i], &paper, error))
            return false;
        if (!task_is_lab(result->scores[i].task))
            add_answer(doc, column, &result->scores[i], score_words(results, result, i, wording),
                       wording);
        else if (column->index == 0 &&
                 !lab_feedback_add(doc, exam, results, result, i, wording, error))
            return false;
    }
    return true;
}

static void add_concerns(Doc *doc, const Results *results, const Student *student,
                         const Wording *wording)
{
    bool titled = false;
    for (guint i = 0; i < results->concerns->len; i++) {
        Concern concern = g_array_index(results->concerns, Concern, i);
        if (concern.student != student)
            continue;
        concern.student = NULL;
        g_autoptr(Message) item = concern_describe(&concern);
        if (!titled)
            doc_add_text(doc, DOC_HEADING, wording_phrase(wording, "show.concerns"));
        titled = true;
        /* As a listing, so that its commands are not broken into lines. */
        g_autofree char *text = wording_message(wording, item);
        doc_add_node(doc, DOC_CODE, DOC_PLAIN, text, -1);
    }
}

json_t *appeal_report_papers(const Results *results, const StudentResult *result)
{
    json_t *papers = json_pack("[s]", result->student->paper);
    REPLACEMENTS_FOREACH (each, results->replacements, result->student->paper)
        json_array_append_new(papers, json_string(each->old));
    for (guint i = 0; i < results->columns->len; i++)
        json_array_append_new(papers, json_string(result->scores[i].paper));
    return papers;
}

static void add_log(Doc *doc, Record *record, const Results *results, const StudentResult *result,
                    const Wording *wording)
{
    g_autoptr(json_t) papers = appeal_report_papers(results, result);
    g_autoptr(GPtrArray) entries = log_entries(record, result->student, papers);
    Doc *list = entries->len > 0 ? add_section(doc, "show.log", wording) : NULL;
    for (guint i = 0; i < entries->len; i++)
        add_item(list, entries->pdata[i], wording);
}

static void add_former_wordings(Doc *doc, Record *record, const char *code, const Wording *wording)
{
    g_autoptr(GArray) wordings = record_former_wordings(record, code);
    ARRAY_FOREACH (const FormerWording, former, wordings) {
        g_autofree char *time = log_time(former->until);
        WORDING_ADD(wording, doc, "reissue.former", ARG("code", code), ARG("time", time));
        doc_add_copy(doc, former->text);
    }
}

Doc *appeal_report_document(Exam *exam, const Results *results, const Student *student,
                            const Wording *wording, GError **error)
{
    const StudentResult *result = results_of(results, student);
    g_autoptr(Doc) doc = doc_new();
    add_head(doc, result, wording);
    add_works(doc, results, result, wording);
    if (!add_tasks(doc, exam, results, result, wording, error))
        return NULL;
    add_concerns(doc, results, student, wording);
    add_log(doc, exam->record, results, result, wording);
    add_former_wordings(doc, exam->record, result->scores[0].paper, wording);
    return db_check(exam->record->db, error) ? g_steal_pointer(&doc) : NULL;
}

Doc *appeal_report_work(const Results *results, const Work *work, const Wording *wording)
{
    Doc *doc = doc_new();
    g_autoptr(Message) name = concern_name_work(work);
    g_autofree char *time = log_time(work->received);
    g_autofree char *student = work->match.student ? quote_student(work->match.student) : NULL;
    WORDING_ADD(wording, doc, "show.one-work", ARG("name", name), ARG("time", time),
                ARG("student", student), ARG("ignored", work_is_left_out(work)));
    confirmed_report_add(doc, work, wording);
    ARRAY_FOREACH (const Concern, concern, results->concerns) {
        g_autofree char *text =
            concern->work == work ? wording_message(wording, concern->message) : NULL;
        if (text)
            doc_add_node(doc, DOC_CODE, DOC_PLAIN, text, -1);
    }
    return doc;
}

/* «12_кр.docx». A long name is cut before its extension, which tells what opens the file. */
static char *name_file(const Work *work)
{
    enum { MAX_EXTENSION = 5 };
    g_autofree char *base = g_path_get_basename(work->name);
    char *dot = strrchr(base, '.');
    g_autofree char *extension = NULL;
    if (dot && dot[1] && strlen(dot + 1) <= MAX_EXTENSION) {
        extension = output_file_name(dot + 1);
        *dot = '\0';
    }
    g_autofree char *stem = output_file_name(base);
    return g_strdup_printf("%" G_GINT64_FORMAT "_%s%s%s", work->number, stem, extension ? "." : "",
                           extension ? extension : "");
}

static bool save_file(Record *record, const Work *work, const char *folder, GPtrArray *paths,
                      GError **error)
{
    g_autoptr(GBytes) bytes = record_work_bytes(record, work->number);
    if (!bytes)
        return db_check(record->db, error);
    g_autofree char *name = name_file(work);
    g_autofree char *whole = g_strconcat(name, file_missing_extension(work->name, bytes), NULL);
    char *path = g_build_filename(folder, whole, NULL);
    g_ptr_array_add(paths, path);
    return output_write_bytes(path, bytes, error);
}

bool appeal_report_save_work(Exam *exam, const Work *work, const char *folder, GPtrArray *paths,
                             GError **error)
{
    for (guint i = 0; work->pages && i < work->pages->len; i++)
        if (!save_file(exam->record, work->pages->pdata[i], folder, paths, error))
            return false;
    return save_file(exam->record, work, folder, paths, error);
}
