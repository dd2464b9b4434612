#include "exam/record/log.h"
#include "cli/cli.h"
#include "exam/exam.h"

Status command_log(Call *call, GError **error)
{
    if (!cli_parse(call, NULL, NULL, 1, 1, error))
        return STATUS_FAILED;
    g_autoptr(Exam) exam = exam_open(call->words[0], EXAM_READ, error);
    g_autoptr(GPtrArray) entries = exam ? log_entries(exam->record, NULL, NULL) : NULL;
    if (!entries || !db_check(exam->record->db, error))
        return STATUS_FAILED;
    for (guint i = 0; i < entries->len; i++)
        SAY("grade.line", ARG("what", (const Message *)entries->pdata[i]));
    if (entries->len == 0)
        SAY("log.empty");
    return STATUS_DONE;
}
