#include "cli/export.h"

typedef struct {
    char *out;
    gint64 variants;
} Flags;

static const Field fields[] = {
    {"out", FIELD_TEXT, offsetof(Flags, out), .required = true},
    {"variants", FIELD_INTEGER, offsetof(Flags, variants), 1, SETTINGS_MAX_VARIANTS},
    {0},
};

Status export_moodle(Call *call, GError **error)
{
    Flags flags;
    if (!cli_parse(call, fields, &flags, 1, 1, error))
        return STATUS_FAILED;
    MoodleExportRequest request = {
        .dir = call->words[0],
        .out = flags.out,
        .variants = flags.variants == UNSET ? 0 : (guint)flags.variants,
    };
    g_auto(Outcome) outcome = outcome_new();
    return cli_finish(&outcome, command_export_moodle(&request, &outcome, error));
}
