#include "web/site/site.h"

#include "base/error.h"
#include "base/limits.h"
#include "exam/papers/paper_look.h"
#include "grader/quote.h"
#include "publish/links.h"
#include "web/site/answer_form.h"
#include "web/site/draft_view.h"
#include "web/site/files/confirm_post.h"
#include "web/site/files/upload.h"
#include "web/site/labs/lab_post.h"
#include "web/site/page.h"
#include "web/site/playground_page.h"
#include "web/site/practice_page.h"
#include "web/site/student_page.h"
#include "web/site/student_post.h"

enum {
    FORM_OVERHEAD_BYTES = 16384,
    BAD_LINKS_A_MINUTE = 60,
    MAX_PRACTISING = 500, /* requests at once; the other connections are for the exam */
};

struct Site {
    char *dir, *policy;
    SiteLog log;
    void *log_data;
    DbWriter *db_writer;
    LabChecker *checker; /* or NULL */
    Http *http;
    int practising; /* atomic */

    GMutex lock; /* of all below */
    ExamSnapshot *exam_snapshot;
    char *stamp;
    bool failed;
    gint64 minute_start, bad_links;
};

static void log_error(const Site *site, const char *key, const GError *error)
{
    g_autoptr(Message) cause = error_message(error);
    g_autoptr(Message) message = MESSAGE(key, ARG("cause", cause));
    site->log(message, site->log_data);
}

/* A mistake in exam.ini leaves the last good settings in force. */
static ExamSnapshot *current_exam_snapshot(Site *site)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&site->lock);
    g_autofree char *stamp = exam_snapshot_stamp(site->dir);
    bool changed = !g_str_equal(stamp, site->stamp);
    if (!changed && !site->failed)
        return exam_snapshot_ref(site->exam_snapshot);

    g_free(site->stamp);
    site->stamp = g_steal_pointer(&stamp);
    g_autoptr(GError) error = NULL;
    ExamSnapshot *fresh = exam_snapshot_open(site->dir, &error);
    if (fresh) {
        exam_snapshot_unref(site->exam_snapshot);
        site->exam_snapshot = fresh;
        site->failed = false;
    } else if (changed) {
        log_error(site, "serve.not-reloaded", error);
    }
    return exam_snapshot_ref(site->exam_snapshot);
}

static void note_failure(Site *site, const ExamSnapshot *exam_snapshot)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&site->lock);
    site->failed |= exam_snapshot == site->exam_snapshot;
}

/* Only bad links are counted, and a good one is never held back, so a class behind one address
 * cannot be locked out. The count is of all addresses together: behind a proxy they look alike. */
static Reply refuse_link(Site *site, const Exam *exam)
{
    gint64 now = g_get_monotonic_time();
    g_mutex_lock(&site->lock);
    if (site->bad_links == 0 || now - site->minute_start >= G_TIME_SPAN_MINUTE) {
        site->minute_start = now;
        site->bad_links = 0;
    }
    gint64 count = ++site->bad_links;
    g_mutex_unlock(&site->lock);

    if (count == BAD_LINKS_A_MINUTE + 1) {
        g_autoptr(Message) message = MESSAGE("serve.bad-links", ARG("count", BAD_LINKS_A_MINUTE));
        site->log(message, site->log_data);
    }
    return page_refusal(exam, count > BAD_LINKS_A_MINUTE ? HTTP_TOO_MANY : HTTP_NOT_FOUND,
                        "page.bad-link");
}

static Reply show(Visit *visit, HttpStatus status, GError **error)
{
    g_autoptr(Standing) standing = standing_load(visit);
    visit->standing = standing;
    Reply reply = student_post_is_autosave(visit->request) ? draft_view_reply(visit, status)
                                                           : student_page(visit, status, error);
    visit->standing = NULL;
    return reply;
}

/* A form that was taken is answered with a redirection, so that a reload does not send it again. */
static Reply answer_post(Site *site, Visit *visit, GError **error)
{
    gint64 work;
    g_autoptr(GError) failure = NULL;
    HttpStatus status = student_post(visit, site->db_writer, &work, &failure);
    if (failure)
        log_error(site, "serve.failed", failure);
    if (status != HTTP_SEE_OTHER)
        return show(visit, status, error);
    if (visit->stop)
        return (Reply){status, g_strdup_printf("%s?stop=%s", visit->token, visit->stop)};
    const Task *lab = lab_post_task(visit);
    if (!work && lab)
        return (Reply){status, g_strdup_printf("%s?lab=%d", visit->token, lab->number)};
    if (!work)
        return (Reply){status, g_strdup(visit->token)};

    g_autofree char *who = quote_student(visit->student);
    g_autoptr(Message) message = MESSAGE("serve.handed-in", ARG("student", who), ARG("work", work));
    site->log(message, site->log_data);
    return (Reply){status, g_strdup_printf("%s?receipt=%" G_GINT64_FORMAT, visit->token, work)};
}

static Reply answer_confirmation(Site *site, Visit *visit, GError **error)
{
    g_autoptr(GError) failure = NULL;
    HttpStatus status = confirm_post(visit, site->db_writer, &failure);
    if (failure)
        log_error(site, "serve.failed", failure);
    if (status != HTTP_SEE_OTHER)
        return show(visit, status, error);
    exam_snapshot_drop_results(visit->exam_snapshot);
    return reply_redirect(g_strdup_printf("%s?receipt=%" G_GINT64_FORMAT, visit->token,
                                          request_number(visit->request, "receipt", G_MAXINT64)));
}

static Reply answer_visit(Site *site, Visit *visit, GError **error)
{
    if (!visit->request->posted)
        return upload_wants_paper(visit) ? upload_give_paper(visit, error)
                                         : show(visit, HTTP_OK, error);
    return confirm_post_is_asked(visit->request) ? answer_confirmation(site, visit, error)
                                                 : answer_post(site, visit, error);
}

static Reply answer_link(Site *site, ExamSnapshot *exam_snapshot, const Request *request,
                         GError **error)
{
    const Exam *exam = exam_snapshot->exam;
    g_autoptr(Student) student =
        record_student(exam->record, link_owner(exam->record, request->path));
    if (!student)
        return refuse_link(site, exam);
    g_autoptr(Paper) paper = record_paper(exam->record, student->paper, PAPER_TEXT, error);
    if (!paper)
        return (Reply){0};
    g_autoptr(PaperLook) look = paper_look_new(exam);
    paper_look_apply(look, paper);

    Phase phase =
        schedule_phase(exam->record, &exam->settings->server, student->number, request->time);
    Visit visit = {
        .exam_snapshot = exam_snapshot,
        .request = request,
        .token = request->path + strlen(LINK_PREFIX),
        .student = student,
        .paper = paper,
        .phase = phase,
        .checker = site->checker,
    };
    Reply reply = answer_visit(site, &visit, error);
    message_free(visit.refusal);
    json_decref(visit.unsaved);
    json_decref(visit.unsaved_over);
    return reply;
}

static Reply answer_practice(Site *site, ExamSnapshot *exam_snapshot, const Request *request,
                             GError **error)
{
    if (playground_page_is_asked(request))
        return playground_page(exam_snapshot->exam, request);
    Reply reply = g_atomic_int_add(&site->practising, 1) < MAX_PRACTISING
                      ? practice_page(exam_snapshot, site->db_writer, request, error)
                      : page_refusal(exam_snapshot->exam, HTTP_UNAVAILABLE, "page.unavailable");
    g_atomic_int_add(&site->practising, -1);
    return reply;
}

static Reply route(Site *site, ExamSnapshot *exam_snapshot, const Request *request, GError **error)
{
    if (!request->posted && request->fault != HTTP_OK)
        return page_refusal(exam_snapshot->exam, request->fault, "page.bad-request");
    if (!request->posted && g_str_equal(request->path, "/"))
        return answer_practice(site, exam_snapshot, request, error);
    return answer_link(site, exam_snapshot, request, error);
}

static Reply answer(const Request *request, void *data)
{
    Site *site = data;
    g_autoptr(ExamSnapshot) exam_snapshot = current_exam_snapshot(site);
    g_autoptr(GError) error = NULL;
    Reply reply = route(site, exam_snapshot, request, &error);
    /* A record that has failed reads as empty, and a page made from that would mislead. */
    if (db_check(exam_snapshot->exam->record->db, error ? NULL : &error) && !error)
        return reply;
    if (!db_check(exam_snapshot->exam->record->db, NULL))
        note_failure(site, exam_snapshot);
    log_error(site, "serve.failed", error);
    g_free(reply.text);
    return page_refusal(exam_snapshot->exam, HTTP_UNAVAILABLE, "page.unavailable");
}

/* Nothing that comes without a good link is kept. */
static size_t allowance(const char *path, void *data)
{
    g_autoptr(ExamSnapshot) exam_snapshot = current_exam_snapshot(data);
    bool known = link_owner(exam_snapshot->exam->record, path);
    return known ? UPLOAD_MAX_MB * MEGABYTE + FORM_OVERHEAD_BYTES : 0;
}

/* A machine that cannot run programs still takes them. */
static void start_checker(Site *site, const Settings *settings)
{
    bool has_labs = false;
    PTR_ARRAY_FOREACH (const TaskSettings, task, settings->tasks)
        has_labs |= g_str_equal(task->kind, "lab");
    if (!has_labs)
        return;
    g_autoptr(GError) error = NULL;
    site->checker =
        lab_checker_start(settings->secret, site->db_writer, site->log, site->log_data, &error);
    if (error)
        log_error(site, "lab-site.unable", error);
}

Site *site_start(const char *dir, const HttpOptions *options, SiteLog log, void *log_data,
                 GError **error)
{
    g_autofree char *stamp = exam_snapshot_stamp(dir);
    ExamSnapshot *exam_snapshot = exam_snapshot_open(dir, error);
    if (!exam_snapshot)
        return NULL;
    Site *site = g_new(Site, 1);
    *site = (Site){
        .dir = g_strdup(dir),
        .policy = page_policy(),
        .log = log,
        .log_data = log_data,
        .db_writer = db_writer_new(dir),
        .exam_snapshot = exam_snapshot,
        .stamp = g_steal_pointer(&stamp),
    };
    g_mutex_init(&site->lock);
    HttpHandler handler = {allowance,
                           answer,
                           site,
                           site->policy,
                           .max_field_bytes = ESSAY_MAX_BYTES,
                           .max_body_bytes = (size_t)64 * MEGABYTE,
                           .max_files = LAB_MOST_FILES};
    start_checker(site, exam_snapshot->exam->settings);
    site->http = http_start(options, &handler, error);
    if (site->http)
        return site;
    site_stop(site);
    return NULL;
}

int site_port(const Site *site)
{
    return http_port(site->http);
}

void site_stop(Site *site)
{
    g_clear_pointer(&site->http, http_stop);
    g_clear_pointer(&site->checker, lab_checker_stop);
    db_writer_free(site->db_writer);
    exam_snapshot_unref(site->exam_snapshot);
    g_mutex_clear(&site->lock);
    g_free(site->stamp);
    g_free(site->policy);
    g_free(site->dir);
    g_free(site);
}

bool site_is_local(const char *host)
{
    return g_str_has_prefix(host, "127.") || g_str_equal(host, "::1");
}
