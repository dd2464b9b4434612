#include "grader/review/remedy_command.h"

#include "grader/identity/handle.h"
#include "grader/quote.h"

static const char *const keys[DECISION_KINDS] = {
    [DECISION_ASSIGN] = "remedy.command-assign", [DECISION_IGNORE] = "remedy.command-ignore",
    [DECISION_CHOOSE] = "remedy.command-choose", [DECISION_VARIANT] = "remedy.command-variant",
    [DECISION_REREAD] = "remedy.command-reread", [DECISION_OVERRIDE] = "remedy.command-override",
    [DECISION_ACCEPT] = "remedy.command-accept", [DECISION_VOID] = "remedy.command-void",
};

static Message *command_of(const Remedy *remedy, const char *dir, const StudentIndex *student_index)
{
    guint count = remedy->works ? remedy->works->len : 0;
    g_autoptr(GString) works = g_string_new(NULL);
    for (guint i = 0; i < count; i++)
        g_string_append_printf(works, "%s%" G_GINT64_FORMAT, i ? " " : "",
                               ((const Work *)remedy->works->pdata[i])->number);
    g_autofree char *value = remedy->value ? quote_for_shell(remedy->value) : NULL;
    g_autofree char *student =
        remedy->student ? student_index_handle(student_index, remedy->student) : NULL;
    return MESSAGE(keys[remedy->kind], ARG("dir", dir), ARG("works", works->str),
                   ARG("several", count > 1), ARG("student", student), ARG("label", remedy->label),
                   ARG("value", value), ARG("paper", remedy->paper), ARG("reason", remedy->reason));
}

Message *remedy_commands(const GPtrArray *remedies, const char *dir,
                         const StudentIndex *student_index)
{
    Message *lines = NULL;
    for (guint i = 0; remedies && i < remedies->len; i++) {
        const Remedy *remedy = remedies->pdata[i];
        g_autoptr(Message) command = command_of(remedy, dir, student_index);
        quote_append(
            &lines, "concern.lines",
            MESSAGE("remedy.line", ARG("meaning", remedy->meaning), ARG("command", command)));
    }
    return lines;
}
