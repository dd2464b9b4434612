#include "commands/withdraw.h"
#include "cli/cli.h"
#include "cli/graded.h"

typedef struct {
    bool undo;
    char *reason;
} Flags;

static const Field fields[] = {
    {"undo", FIELD_SWITCH, offsetof(Flags, undo)},
    {"reason", FIELD_TEXT, offsetof(Flags, reason)},
    {0},
};

Status run_withdraw(Call *call, GError **error)
{
    Flags flags;
    if (!cli_parse(call, fields, &flags, 2, ANY_NUMBER, error))
        return STATUS_FAILED;
    WithdrawRequest request = {
        .dir = call->words[0],
        .students = call->words + 1,
        .reason = flags.reason,
        .undo = flags.undo,
    };
    g_auto(Outcome) outcome = outcome_new();
    g_autoptr(GradeResult) result = command_withdraw(&request, &outcome, error);
    return graded_finish(result, &outcome);
}
