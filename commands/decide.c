#include "commands/decide.h"

#include "grader/quote.h"

/* Decisions are checked against the marks as they stand. */
static GradeResult *open_marked(const char *dir, GError **error)
{
    g_autoptr(GradeResult) result = grade_result_open(dir, error);
    if (!result || !(result->grading = grading_new(result->exam, error)))
        return NULL;
    return g_steal_pointer(&result);
}

static bool mark_again(GradeResult *result, const GPtrArray *made, Outcome *outcome, GError **error)
{
    if (!grading_finish(result->exam, result->grading, NULL, error) ||
        !grade_result_commit(result, "decide", error))
        return false;
    outcome_add_all(outcome->done, made);
    guint problems = results_problems(result->grading->results);
    g_autofree char *dir = quote_for_shell(result->exam->dir);
    if (problems > 0)
        OUTCOME_PROBLEM(outcome, "grade.left", ARG("problems", problems), ARG("dir", dir));
    return true;
}

GradeResult *command_decide(const DecideRequest *request, Outcome *outcome, GError **error)
{
    g_autoptr(GradeResult) result = open_marked(request->dir, error);
    if (!result)
        return NULL;
    g_autoptr(GPtrArray) made = message_list_new();
    for (int i = 0; i < request->count; i++) {
        Message *message =
            decide(result->exam, result->grading->results, &request->decisions[i], error);
        if (!message)
            return NULL;
        g_ptr_array_add(made, message);
    }
    return mark_again(result, made, outcome, error) ? g_steal_pointer(&result) : NULL;
}

GradeResult *command_join(const JoinRequest *request, Outcome *outcome, GError **error)
{
    if (!request->works[0] || !request->works[1]) {
        (void)FAIL_USAGE(error, "join.too-few");
        return NULL;
    }
    g_autoptr(GradeResult) result = open_marked(request->dir, error);
    if (!result)
        return NULL;
    Message *message =
        decide_join(result->exam, result->grading->results, request->works, request->reason, error);
    if (!message)
        return NULL;
    g_autoptr(GPtrArray) made = message_list_new();
    g_ptr_array_add(made, message);
    return mark_again(result, made, outcome, error) ? g_steal_pointer(&result) : NULL;
}

static Message *undo(Record *record, const char *word, GError **error)
{
    gint64 number;
    if (g_ascii_string_to_signed(word, 10, 1, G_MAXINT64, &number, NULL))
        return decision_undo(record, number, error);
    (void)FAIL_USAGE(error, "decision.unknown", ARG("number", word));
    return NULL;
}

GradeResult *command_undo(const UndoRequest *request, Outcome *outcome, GError **error)
{
    g_autoptr(GradeResult) result = grade_result_open(request->dir, error);
    if (!result)
        return NULL;
    g_autoptr(GPtrArray) made = message_list_new();
    for (char *const *word = request->decisions; *word; word++) {
        Message *message = undo(result->exam->record, *word, error);
        if (!message)
            return NULL;
        g_ptr_array_add(made, message);
    }
    result->grading = grading_new(result->exam, error);
    return result->grading && mark_again(result, made, outcome, error) ? g_steal_pointer(&result)
                                                                       : NULL;
}
