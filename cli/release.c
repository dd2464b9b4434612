#include "cli/cli.h"
#include "grader/marking/results.h"
#include "grader/quote.h"
#include "grader/stages.h"
#include "publish/schedule.h"

typedef struct {
    bool force, undo;
} Flags;

static const Field fields[] = {
    {"force", FIELD_SWITCH, offsetof(Flags, force)},
    {"undo", FIELD_SWITCH, offsetof(Flags, undo)},
    {0},
};

/* Once solutions are out it is too late to let anyone hand in, so this is told beforehand. */
static bool check_settled(Exam *exam, GError **error)
{
    g_autoptr(Results) results = stages_run(exam, error);
    if (!results)
        return false;
    guint problems = results_problems(results), drafts = 0;
    for (guint i = 0; i < results->students->len; i++) {
        const StudentResult *result = results->students->pdata[i];
        if (!result->unsent || result->submissions > 0)
            continue;
        g_autofree char *who = quote_student(result->student);
        g_autoptr(Message) warning = MESSAGE("release.only-saved", ARG("student", who));
        cli_warn(warning);
        drafts++;
    }
    return problems + drafts == 0 || FAIL(error, "release.unsettled", ARG("problems", problems),
                                          ARG("drafts", drafts), ARG("dir", exam->dir));
}

Status command_release(Call *call, GError **error)
{
    Flags flags;
    if (!cli_parse(call, fields, &flags, 1, 1, error))
        return STATUS_FAILED;
    g_autoptr(Exam) exam = exam_open(call->words[0], EXAM_WRITE, error);
    if (!exam)
        return STATUS_FAILED;
    g_autoptr(Message) done =
        flags.undo ? schedule_withdraw(exam, error) : schedule_release(exam, flags.force, error);
    if (!done || (!flags.undo && !flags.force && !check_settled(exam, error)) ||
        !exam_commit(exam, "release", error))
        return STATUS_FAILED;
    cli_say(done->key, done->args);
    return STATUS_DONE;
}
