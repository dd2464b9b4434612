#include "commands/marking/decide.h"

static bool add_made(GPtrArray *made, Message *message)
{
    if (message)
        g_ptr_array_add(made, message);
    return message;
}

bool make_decisions(Exam *exam, const Results *results, const void *request, GPtrArray *made,
                    GError **error)
{
    const DecideRequest *all = request;
    for (int i = 0; i < all->count; i++)
        if (!add_made(made, decide(exam, results, &all->decisions[i], error)))
            return false;
    return true;
}

static bool make_join(Exam *exam, const Results *results, const void *request, GPtrArray *made,
                      GError **error)
{
    const JoinRequest *join = request;
    if (!join->works[0] || !join->works[1])
        return FAIL_USAGE(error, "join.too-few");
    return add_made(made, decide_join(exam, results, join->works, join->reason, error));
}

bool make_undos(Exam *exam, const Results *results G_GNUC_UNUSED, const void *request,
                GPtrArray *made, GError **error)
{
    const UndoRequest *undo = request;
    for (char *const *word = undo->decisions; *word; word++) {
        gint64 number;
        if (!g_ascii_string_to_signed(*word, 10, 1, G_MAXINT64, &number, NULL))
            return FAIL_USAGE(error, "decision.unknown", ARG("number", *word));
        if (!add_made(made, decision_undo(exam->record, number, error)))
            return false;
    }
    return true;
}

static GradeResult *decide_and_mark(const char *dir, Decider *decider, const void *request,
                                    Outcome *outcome, GError **error)
{
    g_autoptr(GradeResult) result = grade_result_open(dir, error);
    if (!result || !(result->grading = grading_new(result->exam, error)))
        return NULL;
    g_autoptr(GPtrArray) made = message_list_new();
    if (!decider(result->exam, result->grading->results, request, made, error) ||
        !grade_result_mark(result, "decide", NULL, error) ||
        !grade_result_commit(result, "decide", error))
        return NULL;

    outcome_add_all(outcome->done, made);
    guint problems = results_problems(result->grading->results);
    if (problems > 0)
        OUTCOME_PROBLEM(outcome, "grade.left", ARG("problems", problems),
                        ARG("dir", result->exam->dir));
    return g_steal_pointer(&result);
}

GradeResult *command_decide(const DecideRequest *request, Outcome *outcome, GError **error)
{
    return decide_and_mark(request->dir, make_decisions, request, outcome, error);
}

GradeResult *command_join(const JoinRequest *request, Outcome *outcome, GError **error)
{
    return decide_and_mark(request->dir, make_join, request, outcome, error);
}

GradeResult *command_undo(const UndoRequest *request, Outcome *outcome, GError **error)
{
    return decide_and_mark(request->dir, make_undos, request, outcome, error);
}
