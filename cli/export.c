#include "cli/export.h"

#include "exam/settings/parse.h"

static const struct {
    const char *name;
    Command run;
} kinds[] = {
    {"moodle", export_moodle},
    {"moodle-grades", export_moodle_grades},
    {"selfcheck", export_selfcheck},
};

Status run_export(Call *call, GError **error)
{
    if (call->count == 0) {
        (void)FAIL_USAGE(error, "cli.too-few");
        return STATUS_FAILED;
    }
    const char *names[G_N_ELEMENTS(kinds) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        names[i] = kinds[i].name;
        if (g_str_equal(call->words[0], names[i]))
            return kinds[i].run(&(Call){call->words + 1, call->count - 1, call->texts}, error);
    }
    parse_fail_unknown("export.unknown-kind", call->words[0], names, error);
    return cli_blame_usage(error);
}
