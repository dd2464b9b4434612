#include "cli/cli.h"
#include "commands/papers/refresh.h"
#include "commands/setup/folder.h"

Status run_status(Call *call, GError **error)
{
    if (!cli_parse(call, NULL, NULL, 1, 1, error))
        return STATUS_FAILED;
    command_check_files(call->words[0], call->outcome);
    return cli_finish(call->outcome,
                      command_status(call->words[0], wording_for_user(), call->outcome, error));
}
