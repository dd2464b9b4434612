#include "cli/cli.h"
#include "commands/deadlines.h"

typedef struct {
    bool undo;
} Flags;

static const Field fields[] = {{"undo", FIELD_SWITCH, offsetof(Flags, undo)}, {0}};

Status run_extend(Call *call, GError **error)
{
    Flags flags;
    if (!cli_parse(call, fields, &flags, 2, 4, error))
        return STATUS_FAILED;
    if (flags.undo == (call->count > 2)) {
        (void)FAIL_USAGE(error, "extend.time-or-undo");
        return STATUS_FAILED;
    }
    /* The date and the time need no quotes. */
    g_autofree char *until = flags.undo ? NULL : g_strjoinv(" ", call->words + 2);
    ExtendRequest request = {.dir = call->words[0], .student = call->words[1], .until = until};
    g_auto(Outcome) outcome = outcome_new();
    return cli_finish(&outcome, command_extend(&request, &outcome, error));
}
