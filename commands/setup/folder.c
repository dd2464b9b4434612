#include "commands/setup/folder.h"

#include "commands/out_path.h"
#include "exam/copy.h"
#include "exam/record/log.h"
#include "exam/recovery.h"
#include "generator/plan.h"
#include "grader/stages.h"

bool command_init(const InitRequest *request, Outcome *outcome, GError **error)
{
    g_autofree char *text =
        preset_text(request->preset, request->language, request->personal, request->secret, error);
    if (!text || !exam_create(request->dir, text, error))
        return false;
    OUTCOME_DONE(outcome, "init.done", ARG("dir", request->dir));
    return true;
}

bool command_holds_exam(const char *dir)
{
    g_autofree char *settings = g_build_filename(dir, SETTINGS_FILE, NULL);
    return g_file_test(settings, G_FILE_TEST_EXISTS) || exam_has_record(dir);
}

static int compare_names(const void *a, const void *b)
{
    return g_utf8_collate(*(char *const *)a, *(char *const *)b);
}

GPtrArray *command_find_exams(const char *folder)
{
    GPtrArray *dirs = g_ptr_array_new_with_free_func(g_free);
    if (command_holds_exam(folder))
        g_ptr_array_add(dirs, g_strdup(folder));
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *dir = g_build_filename(folder, name, NULL);
        if (*name != '.' && g_utf8_validate(name, -1, NULL) && command_holds_exam(dir))
            g_ptr_array_add(dirs, g_steal_pointer(&dir));
    }
    g_ptr_array_sort(dirs, compare_names);
    return dirs;
}

/* Before any papers, all that can be wrong is in the settings. */
static ExamStatus *status_of_settings(const char *dir, Outcome *outcome, GError **error)
{
    g_autoptr(Exam) exam = exam_open_settings(dir, error);
    g_autoptr(GPtrArray) warnings = message_list_new();
    g_autoptr(Plan) plan = exam ? plan_new_preview(exam, warnings, error) : NULL;
    if (!plan)
        return NULL;
    outcome_add_all(outcome->warnings, warnings);
    return exam_status_new(exam, NULL);
}

ExamStatus *command_exam_status(const char *dir, Outcome *outcome, GError **error)
{
    if (!exam_has_record(dir))
        return status_of_settings(dir, outcome, error);
    g_autoptr(Exam) exam = exam_open(dir, EXAM_READ, error);
    g_autoptr(Results) results = exam ? stages_run(exam, error) : NULL;
    return results ? exam_status_new(exam, results) : NULL;
}

bool command_status(const char *dir, const Wording *wording, Outcome *outcome, GError **error)
{
    g_autoptr(ExamStatus) status = command_exam_status(dir, outcome, error);
    if (!status)
        return false;
    g_autoptr(GPtrArray) lines = exam_status_lines(status, dir, wording);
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
    if (!exam || !out_path_check(exam, request->target, true, error) ||
        !copy_back_up(exam, request->target, warnings, error))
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

Recovery command_recovery_for(const GError *error)
{
    g_autoptr(Message) cause = error_message(error);
    if (g_str_equal(cause->key, "record.no-settings"))
        return RECOVERY_WHOLE;
    return g_strv_contains(WORDS("record.lost", "record.older"), cause->key) ? RECOVERY_WITH_LOSS
                                                                             : RECOVERY_NONE;
}
