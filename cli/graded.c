#include "cli/graded.h"

void graded_report(const Grading *grading, void (*print)(const char *key, const Arg *args))
{
    enum { MAX_DECISIONS = 10 };
    guint count = grading->decided->len;
    if (count > MAX_DECISIONS)
        print("grade.many-decisions", ARGS(ARG("count", count)));
    for (guint i = 0; count <= MAX_DECISIONS && i < count; i++)
        print("grade.line", ARGS(ARG("what", (const Message *)grading->decided->pdata[i])));
    for (guint i = 0; i < grading->changes->len; i++)
        print("grade.line", ARGS(ARG("what", g_array_index(grading->changes, Change, i).message)));
    cli_warn_all(grading->notes);
}

Status graded_finish(const GradeResult *result, const Outcome *outcome)
{
    if (!result)
        return cli_finish(outcome, false);
    for (guint i = 0; i < outcome->done->len; i++)
        SAY("grade.line", ARG("what", (const Message *)outcome->done->pdata[i]));
    if (result->grading)
        graded_report(result->grading, cli_say);
    return cli_finish_quietly(outcome, true);
}
