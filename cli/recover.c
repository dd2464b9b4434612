#include "cli/cli.h"
#include "exam/recovery.h"

typedef struct {
    bool accept_loss;
} Flags;

static const Field fields[] = {{"accept-loss", FIELD_SWITCH, offsetof(Flags, accept_loss)}, {0}};

Status command_recover(Call *call, GError **error)
{
    Flags flags;
    g_autoptr(GPtrArray) done = message_list_new();
    if (!cli_parse(call, fields, &flags, 1, 1, error) ||
        !recovery_run(call->words[0], flags.accept_loss, done, error))
        return STATUS_FAILED;
    for (guint i = 0; i < done->len; i++) {
        const Message *line = done->pdata[i];
        cli_say(line->key, line->args);
    }
    if (done->len == 0)
        SAY("recover.nothing", ARG("dir", call->words[0]));
    return STATUS_DONE;
}
