#include "cli/cli.h"
#include "commands/folder.h"

Status run_backup(Call *call, GError **error)
{
    if (!cli_parse(call, NULL, NULL, 2, 2, error))
        return STATUS_FAILED;
    BackupRequest request = {.dir = call->words[0], .target = call->words[1]};
    g_auto(Outcome) outcome = outcome_new();
    return cli_finish(&outcome, command_backup(&request, &outcome, error));
}
