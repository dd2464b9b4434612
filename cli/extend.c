#include "cli/cli.h"
#include "grader/identity/student_index.h"
#include "publish/schedule.h"

typedef struct {
    bool undo;
} Flags;

static const Field fields[] = {{"undo", FIELD_SWITCH, offsetof(Flags, undo)}, {0}};

Status command_extend(Call *call, GError **error)
{
    Flags flags;
    if (!cli_parse(call, fields, &flags, 2, 4, error))
        return STATUS_FAILED;
    if (flags.undo == (call->count > 2)) {
        (void)FAIL_USAGE(error, "extend.time-or-undo");
        return STATUS_FAILED;
    }
    g_autoptr(Exam) exam = exam_open(call->words[0], EXAM_WRITE, error);
    if (!exam)
        return STATUS_FAILED;
    g_autoptr(GPtrArray) students = record_students(exam->record);
    g_autoptr(StudentIndex) student_index = student_index_new(students, exam->settings->personal);
    const Student *student = student_index_find(student_index, call->words[1], error);

    /* The date and the time need no quotes. */
    g_autofree char *until = flags.undo ? NULL : g_strjoinv(" ", call->words + 2);
    g_autoptr(Message) done = student ? schedule_extend(exam, student, until, error) : NULL;
    if (!done || !exam_commit(exam, "extend", error))
        return STATUS_FAILED;
    cli_say(done->key, done->args);
    return STATUS_DONE;
}
