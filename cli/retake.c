#include "commands/retake.h"
#include "cli/cli.h"

typedef struct {
    char *format, *secret;
} Flags;

static const Field fields[] = {
    {"format", FIELD_TEXT, offsetof(Flags, format)},
    {"secret", FIELD_TEXT, offsetof(Flags, secret)},
    {0},
};

Status run_retake(Call *call, GError **error)
{
    Flags flags;
    if (!cli_parse(call, fields, &flags, 2, 2, error))
        return STATUS_FAILED;
    RetakeRequest request = {
        .dir = call->words[0],
        .new_dir = call->words[1],
        .secret = flags.secret,
        .formats = flags.format,
    };
    g_auto(Outcome) outcome = outcome_new();
    return cli_finish(&outcome, command_retake(&request, &outcome, error));
}
