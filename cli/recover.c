#include "cli/cli.h"
#include "commands/folder.h"

typedef struct {
    bool accept_loss;
} Flags;

static const Field fields[] = {{"accept-loss", FIELD_SWITCH, offsetof(Flags, accept_loss)}, {0}};

Status run_recover(Call *call, GError **error)
{
    Flags flags;
    if (!cli_parse(call, fields, &flags, 1, 1, error))
        return STATUS_FAILED;
    RecoverRequest request = {.dir = call->words[0], .accept_loss = flags.accept_loss};
    g_auto(Outcome) outcome = outcome_new();
    return cli_finish(&outcome, command_recover(&request, &outcome, error));
}
