#include "cli/export.h"

typedef struct {
    char *out;
    gint64 sets;
    bool reveal;
} Flags;

static const Field fields[] = {
    {"out", FIELD_TEXT, offsetof(Flags, out), .required = true},
    {"sets", FIELD_INTEGER, offsetof(Flags, sets), 1, EXPORT_MOST_SETS,
     .fallback = EXPORT_USUAL_SETS},
    {"reveal", FIELD_SWITCH, offsetof(Flags, reveal)},
    {0},
};

Status export_selfcheck(Call *call, GError **error)
{
    Flags flags;
    if (!cli_parse(call, fields, &flags, 1, 1, error))
        return STATUS_FAILED;
    SelfcheckExportRequest request = {
        .dir = call->words[0],
        .out = flags.out,
        .reveal = flags.reveal,
        .sets = (guint)flags.sets,
    };
    g_auto(Outcome) outcome = outcome_new();
    return cli_finish(&outcome, command_export_selfcheck(&request, &outcome, error));
}
