#include "cli/cli.h"
#include "commands/deadlines.h"

typedef struct {
    bool force, undo;
} Flags;

static const Field fields[] = {
    {"force", FIELD_SWITCH, offsetof(Flags, force)},
    {"undo", FIELD_SWITCH, offsetof(Flags, undo)},
    {0},
};

Status run_release(Call *call, GError **error)
{
    Flags flags;
    if (!cli_parse(call, fields, &flags, 1, 1, error))
        return STATUS_FAILED;
    ReleaseRequest request = {.dir = call->words[0], .force = flags.force, .undo = flags.undo};
    g_auto(Outcome) outcome = outcome_new();
    return cli_finish(&outcome, command_release(&request, &outcome, error));
}
