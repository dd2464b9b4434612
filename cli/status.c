#include "cli/cli.h"
#include "generator/plan.h"
#include "grader/quote.h"
#include "grader/reports/exam_status.h"

/* Before any papers, all that can be wrong is in the settings. */
static bool report_settings(const char *dir, GError **error)
{
    g_autoptr(Exam) exam = exam_open_settings(dir, error);
    g_autoptr(GPtrArray) warnings = message_list_new();
    g_autoptr(Plan) plan = exam ? plan_new(exam, warnings, error) : NULL;
    if (!plan)
        return false;
    cli_warn_all(warnings);
    g_autofree char *quoted = quote_for_shell(dir);
    SAY("status.not-issued", ARG("title", exam->settings->title),
        ARG("tasks", exam->settings->tasks->len), ARG("dir", quoted));
    return true;
}

static bool report_record(const char *dir, GError **error)
{
    g_autoptr(Exam) exam = exam_open(dir, EXAM_READ, error);
    g_autoptr(GPtrArray) lines = exam ? standing_lines(exam, wording_for_user(), error) : NULL;
    for (guint i = 0; lines && i < lines->len; i++)
        SAY("grade.line", ARG("what", (const Message *)lines->pdata[i]));
    return lines;
}

Status command_status(Call *call, GError **error)
{
    if (!cli_parse(call, NULL, NULL, 1, 1, error))
        return STATUS_FAILED;
    const char *dir = call->words[0];
    return (exam_has_record(dir) ? report_record : report_settings)(dir, error) ? STATUS_DONE
                                                                                : STATUS_FAILED;
}
