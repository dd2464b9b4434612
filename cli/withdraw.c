#include "cli/cli.h"
#include "cli/graded.h"
#include "generator/papers.h"
#include "grader/identity/student_index.h"
#include "grader/quote.h"

typedef struct {
    bool undo;
    char *reason;
} Flags;

static const Field fields[] = {
    {"undo", FIELD_SWITCH, offsetof(Flags, undo)},
    {"reason", FIELD_TEXT, offsetof(Flags, reason)},
    {0},
};

/* Asking for what is so already is no error, so that a script may run again. */
static Message *withdraw(Record *record, Student *student, const Flags *flags)
{
    g_autofree char *who = quote_student(student);
    bool withdrawn = !flags->undo;
    if (student->withdrawn == withdrawn)
        return MESSAGE(withdrawn ? "withdraw.already" : "withdraw.not-withdrawn",
                       ARG("student", who));
    record_set_withdrawn(record, student, withdrawn);
    Message *entry = MESSAGE(withdrawn ? "withdraw.done" : "withdraw.undone", ARG("student", who),
                             ARG("reason", flags->reason));
    record_log(record, student->number, NULL, entry);
    return entry;
}

static bool has_results(const Exam *exam)
{
    g_autofree char *folder = exam_path(exam, "results");
    return g_file_test(folder, G_FILE_TEST_IS_DIR);
}

Status run_withdraw(Call *call, GError **error)
{
    Flags flags;
    if (!cli_parse(call, fields, &flags, 2, ANY_NUMBER, error))
        return STATUS_FAILED;
    g_autoptr(Exam) exam = exam_open(call->words[0], EXAM_WRITE, error);
    if (!exam)
        return STATUS_FAILED;
    g_autoptr(GPtrArray) students = record_students(exam->record);
    g_autoptr(StudentIndex) student_index = student_index_new(students, exam->settings->personal);
    g_autoptr(GPtrArray) lines = message_list_new();
    for (char **word = call->words + 1; *word; word++) {
        Student *student =
            (Student *)student_index_find(student_index, *word, error); /* one of `students` */
        if (!student)
            return STATUS_FAILED;
        g_ptr_array_add(lines, withdraw(exam->record, student, &flags));
    }

    g_autoptr(Grading) grading = NULL;
    if (has_results(exam) && !(grading = grading_run(exam, NULL, error)))
        return STATUS_FAILED;
    if (!papers_update_lists(exam, error) || !exam_commit(exam, "withdraw", error))
        return STATUS_FAILED;
    for (guint i = 0; i < lines->len; i++)
        SAY("grade.line", ARG("what", (const Message *)lines->pdata[i]));
    if (grading)
        graded_report(grading, cli_say);
    return STATUS_DONE;
}
