#include "commands/folder.h"

#include "exam/copy.h"
#include "exam/record/log.h"
#include "exam/recovery.h"
#include "generator/plan.h"
#include "grader/quote.h"
#include "grader/reports/exam_status.h"

bool command_init(const InitRequest *request, Outcome *outcome, GError **error)
{
    g_autofree char *text =
        preset_text(request->preset, request->language, request->personal, request->secret, error);
    if (!text || !exam_create(request->dir, text, error))
        return false;
    OUTCOME_DONE(outcome, "init.done", ARG("dir", request->dir));
    return true;
}

/* Before any papers, all that can be wrong is in the settings. */
static bool status_of_settings(const char *dir, Outcome *outcome, GError **error)
{
    g_autoptr(Exam) exam = exam_open_settings(dir, error);
    g_autoptr(GPtrArray) warnings = message_list_new();
    g_autoptr(Plan) plan = exam ? plan_new(exam, warnings, error) : NULL;
    if (!plan)
        return false;
    outcome_add_all(outcome->warnings, warnings);
    g_autofree char *quoted = quote_for_shell(dir);
    OUTCOME_DONE(outcome, "status.not-issued", ARG("title", exam->settings->title),
                 ARG("tasks", exam->settings->tasks->len), ARG("dir", quoted));
    return true;
}

bool command_status(const char *dir, const Wording *wording, Outcome *outcome, GError **error)
{
    if (!exam_has_record(dir))
        return status_of_settings(dir, outcome, error);
    g_autoptr(Exam) exam = exam_open(dir, EXAM_READ, error);
    g_autoptr(GPtrArray) lines = exam ? standing_lines(exam, wording, error) : NULL;
    if (!lines)
        return false;
    outcome_add_all(outcome->done, lines);
    return true;
}

GPtrArray *command_log(const char *dir, GError **error)
{
    g_autoptr(Exam) exam = exam_open(dir, EXAM_READ, error);
    g_autoptr(GPtrArray) entries = exam ? log_entries(exam->record, NULL, NULL) : NULL;
    return entries && db_check(exam->record->db, error) ? g_steal_pointer(&entries) : NULL;
}

bool command_backup(const BackupRequest *request, Outcome *outcome, GError **error)
{
    g_autoptr(Exam) exam = exam_open(request->dir, EXAM_READ, error);
    g_autoptr(GPtrArray) warnings = message_list_new();
    if (!exam || !copy_back_up(exam, request->target, warnings, error))
        return false;
    outcome_add_all(outcome->warnings, warnings);
    OUTCOME_DONE(outcome, "backup.done", ARG("dir", request->dir), ARG("target", request->target));
    return true;
}

bool command_recover(const RecoverRequest *request, Outcome *outcome, GError **error)
{
    g_autoptr(GPtrArray) done = message_list_new();
    if (!recovery_run(request->dir, request->accept_loss, done, error))
        return false;
    outcome_add_all(outcome->done, done);
    if (done->len == 0)
        OUTCOME_DONE(outcome, "recover.nothing", ARG("dir", request->dir));
    return true;
}
