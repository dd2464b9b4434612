#include "commands/papers/retake.h"

#include <glib/gstdio.h>

#include "commands/format_choice.h"
#include "commands/out_path.h"
#include "generator/issue.h"
#include "generator/papers.h"
#include "generator/preset.h"
#include "generator/shown.h"
#include "grader/identity/sitting.h"
#include "grader/retake.h"
#include "grader/stages.h"
#include "publish/practice.h"

static bool issue(const Exam *first, const Results *results, const char *dir,
                  const GPtrArray *students, Formats formats, GPtrArray *warnings, GError **error)
{
    g_autoptr(Exam) exam = exam_open(dir, EXAM_ISSUE, error);
    if (!exam)
        return false;
    sitting_follow(exam->record, first->record, results->works);
    return shown_follow(exam->record, first->record, error) && db_check(first->record->db, error) &&
           issue_papers(exam, students, NULL, &(IssueCounts){0}, warnings, error) &&
           shown_warn_repeats(exam->record, first->record, warnings, error) &&
           practice_check_posted(exam, PAPER_EXAM, warnings, error) &&
           papers_write(exam, formats, error) && exam_commit(exam, "retake", error);
}

static bool set_retake(const Exam *first, const Results *results, const GPtrArray *students,
                       const RetakeRequest *request, Formats formats, Outcome *outcome,
                       GError **error)
{
    if (g_strcmp0(request->secret, first->settings->secret) == 0)
        return FAIL_USAGE(error, "retake.same-secret");
    const char *dir = request->new_dir;
    if (!out_path_check(first, dir, true, error))
        return false;
    g_autofree char *secret = preset_secret(request->secret, error);
    g_autoptr(GPtrArray) warnings = message_list_new();
    g_autofree char *settings = secret ? retake_settings(first, secret, warnings) : NULL;
    if (!settings || !exam_create(dir, settings, error))
        return false;

    if (retake_write_files(first, students, dir, error) &&
        issue(first, results, dir, students, formats, warnings, error)) {
        outcome_add_all(outcome->warnings, warnings);
        return true;
    }
    /* Nothing was issued, so the command can be given again. */
    g_autofree char *path = g_build_filename(dir, SETTINGS_FILE, NULL);
    g_unlink(path);
    return false;
}

bool command_retake(const RetakeRequest *request, Outcome *outcome, GError **error)
{
    Formats formats;
    if (!format_choice(request->formats, ALL_FORMATS, ALL_FORMATS, &formats, outcome, error))
        return false;
    g_autoptr(Exam) first = exam_open(request->dir, EXAM_READ, error);
    g_autoptr(Results) results = first ? stages_run(first, error) : NULL;
    if (!results)
        return false;

    g_autoptr(GPtrArray) waiting = message_list_new();
    g_autoptr(GPtrArray) students = retake_students(first->settings, results, waiting);
    bool is_needed = students->len > 0;
    if (is_needed && !set_retake(first, results, students, request, formats, outcome, error))
        return false;
    outcome_add_all(outcome->warnings, waiting);
    OUTCOME_DONE(outcome, is_needed ? "retake.done" : "retake.nobody", ARG("dir", request->new_dir),
                 ARG("students", students->len));
    outcome->needs_look = waiting->len > 0;
    if (is_needed && waiting->len > 0)
        OUTCOME_PROBLEM(outcome, "retake.add-later", ARG("dir", request->new_dir));
    return true;
}
