#include "cli/export.h"

typedef struct {
    char *out;
    int by; /* a MoodleKey */
    double max;
} Flags;

static const Field fields[] = {
    {"out", FIELD_TEXT, offsetof(Flags, out), .required = true},
    {"by", FIELD_WORD, offsetof(Flags, by), .words = WORDS("email", "id")},
    {"max", FIELD_REAL, offsetof(Flags, max), 1, EXPORT_MOST_POINTS},
    {0},
};

Status export_moodle_grades(Call *call, GError **error)
{
    Flags flags;
    if (!cli_parse(call, fields, &flags, 1, 1, error))
        return STATUS_FAILED;
    GradesExportRequest request = {
        .dir = call->words[0],
        .out = flags.out,
        .has_key = flags.by != UNSET,
        .key = flags.by,
        .maximum = flags.max == UNSET ? 0 : flags.max,
    };
    g_auto(Outcome) outcome = outcome_new();
    return cli_finish(&outcome, command_export_grades(&request, &outcome, error));
}
