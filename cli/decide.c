/* The lecturer's decisions. Each command stores one or more and marks again those whom they touch.
 */
#include "grader/review/decide.h"

#include "cli/cli.h"
#include "cli/graded.h"
#include "grader/quote.h"

typedef struct {
    char *reason, *variant, *student;
    bool all, join;
} Flags;

static const Field plain_fields[] = {{"reason", FIELD_TEXT, offsetof(Flags, reason)}, {0}};
static const Field reasoned_fields[] = {
    {"reason", FIELD_TEXT, offsetof(Flags, reason), .required = true},
    {0},
};
static const Field choose_fields[] = {
    {"reason", FIELD_TEXT, offsetof(Flags, reason)},
    {"join", FIELD_SWITCH, offsetof(Flags, join)},
    {0},
};
static const Field scoped_fields[] = {
    {"reason", FIELD_TEXT, offsetof(Flags, reason)},
    {"variant", FIELD_TEXT, offsetof(Flags, variant)},
    {"student", FIELD_TEXT, offsetof(Flags, student)},
    {"all", FIELD_SWITCH, offsetof(Flags, all)},
    {0},
};

/* Other problems may be left, but this command has done all that it was asked to. */
static Status finish(Exam *exam, Grading *grading, const GPtrArray *made, GError **error)
{
    if (!grading_finish(exam, grading, NULL, error) || !exam_commit(exam, "decide", error))
        return STATUS_FAILED;
    for (guint i = 0; i < made->len; i++)
        SAY("grade.line", ARG("what", (const Message *)made->pdata[i]));
    graded_report(grading, cli_say);
    g_autofree char *dir = quote_for_shell(exam->dir);
    if (results_problems(grading->results) > 0)
        TELL("grade.left", ARG("problems", results_problems(grading->results)), ARG("dir", dir));
    return STATUS_DONE;
}

static Status settle(const char *dir, const DecisionRequest *requests, int count, GError **error)
{
    g_autoptr(Exam) exam = exam_open(dir, EXAM_WRITE, error);
    g_autoptr(Grading) grading = exam ? grading_new(exam, error) : NULL;
    if (!grading)
        return STATUS_FAILED;
    g_autoptr(GPtrArray) made = message_list_new();
    for (int i = 0; i < count; i++) {
        Message *message = decide(exam, grading->results, &requests[i], error);
        if (!message)
            return STATUS_FAILED;
        g_ptr_array_add(made, message);
    }
    return finish(exam, grading, made, error);
}

static Status settle_works(const Call *call, DecisionKind kind, const char *reason, GError **error)
{
    g_autofree DecisionRequest *requests = g_new(DecisionRequest, call->count - 1);
    for (int i = 1; i < call->count; i++)
        requests[i - 1] = (DecisionRequest){kind, call->words[i], .reason = reason};
    return settle(call->words[0], requests, call->count - 1, error);
}

static Status settle_join(const Call *call, const char *reason, GError **error)
{
    if (call->count < 3) {
        (void)FAIL_USAGE(error, "join.too-few");
        return STATUS_FAILED;
    }
    g_autoptr(Exam) exam = exam_open(call->words[0], EXAM_WRITE, error);
    g_autoptr(Grading) grading = exam ? grading_new(exam, error) : NULL;
    Message *message =
        grading ? decide_join(exam, grading->results, call->words + 1, reason, error) : NULL;
    if (!message)
        return STATUS_FAILED;
    g_autoptr(GPtrArray) made = message_list_new();
    g_ptr_array_add(made, message);
    return finish(exam, grading, made, error);
}

Status run_ignore(Call *call, GError **error)
{
    Flags flags;
    if (!cli_parse(call, plain_fields, &flags, 2, ANY_NUMBER, error))
        return STATUS_FAILED;
    return settle_works(call, DECISION_IGNORE, flags.reason, error);
}

Status run_choose(Call *call, GError **error)
{
    Flags flags;
    if (!cli_parse(call, choose_fields, &flags, 2, ANY_NUMBER, error))
        return STATUS_FAILED;
    return flags.join ? settle_join(call, flags.reason, error)
                      : settle_works(call, DECISION_CHOOSE, flags.reason, error);
}

Status run_assign(Call *call, GError **error)
{
    Flags flags;
    if (!cli_parse(call, plain_fields, &flags, 3, 3, error))
        return STATUS_FAILED;
    char **word = call->words;
    DecisionRequest request = {DECISION_ASSIGN, word[1], .student = word[2],
                               .reason = flags.reason};
    return settle(word[0], &request, 1, error);
}

Status run_use_variant(Call *call, GError **error)
{
    Flags flags;
    if (!cli_parse(call, plain_fields, &flags, 3, 3, error))
        return STATUS_FAILED;
    char **word = call->words;
    DecisionRequest request = {DECISION_VARIANT, word[1], .paper = word[2], .reason = flags.reason};
    return settle(word[0], &request, 1, error);
}

Status run_reread(Call *call, GError **error)
{
    Flags flags;
    if (!cli_parse(call, plain_fields, &flags, 4, 4, error))
        return STATUS_FAILED;
    char **word = call->words;
    DecisionRequest request = {DECISION_REREAD, word[1], .label = word[2], .text = word[3],
                               .reason = flags.reason};
    return settle(word[0], &request, 1, error);
}

Status run_override(Call *call, GError **error)
{
    Flags flags;
    if (!cli_parse(call, reasoned_fields, &flags, 3, ANY_NUMBER, error))
        return STATUS_FAILED;
    char **word = call->words;
    if (call->count % 2) {
        (void)FAIL_USAGE(error, "override.unpaired", ARG("word", word[call->count - 1]));
        return STATUS_FAILED;
    }
    int count = 0;
    g_autofree DecisionRequest *requests = g_new(DecisionRequest, call->count / 2);
    for (char **pair = word + 2; *pair; pair += 2)
        requests[count++] =
            (DecisionRequest){DECISION_OVERRIDE, .student = word[1], .label = pair[0],
                              .points = pair[1], .reason = flags.reason};
    return settle(word[0], requests, count, error);
}

/* A void is for everyone unless told; an accepted answer rarely is, so it must be told. */
static Status settle_scoped(Call *call, DecisionKind kind, GError **error)
{
    Flags flags;
    int words = kind == DECISION_ACCEPT ? 3 : 2;
    if (!cli_parse(call, scoped_fields, &flags, words, words, error))
        return STATUS_FAILED;
    int scopes = (flags.variant != NULL) + (flags.student != NULL) + flags.all;
    if (scopes > 1 || (scopes == 0 && kind == DECISION_ACCEPT)) {
        (void)FAIL_USAGE(error, "accept.scope");
        return STATUS_FAILED;
    }
    char **word = call->words;
    DecisionRequest request = {kind,
                               .student = flags.student,
                               .label = word[1],
                               .text = word[2],
                               .reason = flags.reason,
                               .paper = flags.variant};
    return settle(word[0], &request, 1, error);
}

Status run_accept(Call *call, GError **error)
{
    return settle_scoped(call, DECISION_ACCEPT, error);
}

Status run_void(Call *call, GError **error)
{
    return settle_scoped(call, DECISION_VOID, error);
}

Status run_undo(Call *call, GError **error)
{
    if (!cli_parse(call, NULL, NULL, 2, ANY_NUMBER, error))
        return STATUS_FAILED;
    g_autoptr(Exam) exam = exam_open(call->words[0], EXAM_WRITE, error);
    if (!exam)
        return STATUS_FAILED;
    g_autoptr(GPtrArray) made = message_list_new();
    for (char **word = call->words + 1; *word; word++) {
        gint64 number;
        if (!g_ascii_string_to_signed(*word, 10, 1, G_MAXINT64, &number, NULL)) {
            (void)FAIL_USAGE(error, "decision.unknown", ARG("number", *word));
            return STATUS_FAILED;
        }
        Message *message = decision_undo(exam->record, number, error);
        if (!message)
            return STATUS_FAILED;
        g_ptr_array_add(made, message);
    }
    g_autoptr(Grading) grading = grading_new(exam, error);
    return grading ? finish(exam, grading, made, error) : STATUS_FAILED;
}
