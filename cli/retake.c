#include <glib/gstdio.h>

#include "cli/cli.h"
#include "generator/issue.h"
#include "generator/papers.h"
#include "generator/preset.h"
#include "grader/identity/sitting.h"
#include "grader/retake.h"
#include "grader/stages.h"

typedef struct {
    char *format, *secret;
} Flags;

static const Field fields[] = {
    {"format", FIELD_TEXT, offsetof(Flags, format)},
    {"secret", FIELD_TEXT, offsetof(Flags, secret)},
    {0},
};

static bool issue(const Exam *first, const Results *results, const char *dir,
                  const GPtrArray *students, Formats formats, GPtrArray *warnings, GError **error)
{
    g_autoptr(Exam) exam = exam_open(dir, EXAM_ISSUE, error);
    if (exam)
        sitting_follow(exam->record, first->record, results->works);
    return exam && db_check(first->record->db, error) &&
           issue_papers(exam, students, &(IssueCounts){0}, warnings, error) &&
           papers_write(exam, formats, error) && exam_commit(exam, "retake", error);
}

static bool set_retake(const Exam *first, const Results *results, const GPtrArray *students,
                       const char *dir, const Flags *flags, Formats formats, GError **error)
{
    if (g_strcmp0(flags->secret, first->settings->secret) == 0)
        return FAIL_USAGE(error, "retake.same-secret");
    g_autofree char *secret = preset_secret(flags->secret, error);
    g_autoptr(GPtrArray) warnings = message_list_new();
    g_autofree char *settings = secret ? retake_settings(first, secret, warnings) : NULL;
    if (!settings || !exam_create(dir, settings, error))
        return false;

    if (retake_write_files(first, students, dir, error) &&
        issue(first, results, dir, students, formats, warnings, error)) {
        cli_warn_all(warnings);
        return true;
    }
    /* Nothing was issued, so the command can be given again. */
    g_autofree char *path = g_build_filename(dir, "exam.ini", NULL);
    g_unlink(path);
    return false;
}

Status command_retake(Call *call, GError **error)
{
    enum { ALL_FORMATS = FORMAT_BIT(FORMAT_COUNT) - 1 };
    Flags flags;
    Formats formats;
    if (!cli_parse(call, fields, &flags, 2, 2, error) ||
        !cli_formats(flags.format, ALL_FORMATS, ALL_FORMATS, &formats, error))
        return STATUS_FAILED;
    const char *dir = call->words[0], *new_dir = call->words[1];
    g_autoptr(Exam) first = exam_open(dir, EXAM_READ, error);
    g_autoptr(Results) results = first ? stages_run(first, error) : NULL;
    if (!results)
        return STATUS_FAILED;

    g_autoptr(GPtrArray) waiting = message_list_new();
    g_autoptr(GPtrArray) students = retake_students(first->settings, results, waiting);
    if (students->len > 0 && !set_retake(first, results, students, new_dir, &flags, formats, error))
        return STATUS_FAILED;
    cli_warn_all(waiting);
    SAY(students->len > 0 ? "retake.done" : "retake.nobody", ARG("dir", new_dir),
        ARG("students", students->len));
    if (waiting->len == 0)
        return STATUS_DONE;
    if (students->len > 0)
        TELL("retake.add-later", ARG("dir", new_dir));
    return STATUS_LOOK;
}
