#include "cli/cli.h"
#include "exam/copy.h"

Status command_backup(Call *call, GError **error)
{
    if (!cli_parse(call, NULL, NULL, 2, 2, error))
        return STATUS_FAILED;
    const char *dir = call->words[0], *target = call->words[1];
    g_autoptr(Exam) exam = exam_open(dir, EXAM_READ, error);
    g_autoptr(GPtrArray) warnings = message_list_new();
    if (!exam || !copy_back_up(exam, target, warnings, error))
        return STATUS_FAILED;
    cli_warn_all(warnings);
    SAY("backup.done", ARG("dir", dir), ARG("target", target));
    return STATUS_DONE;
}
