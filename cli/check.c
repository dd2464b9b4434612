#include "commands/check.h"
#include "cli/cli.h"

typedef struct {
    char *form, *encoding;
} Flags;

static const Field fields[] = {
    {"form", FIELD_TEXT, offsetof(Flags, form)},
    {"encoding", FIELD_TEXT, offsetof(Flags, encoding)},
    {0},
};

Status run_check(Call *call, GError **error)
{
    Flags flags;
    if (!cli_parse(call, fields, &flags, 1, ANY_NUMBER, error))
        return STATUS_FAILED;
    CheckRequest request = {
        .paths = call->words,
        .form = flags.form,
        .encoding = flags.encoding,
        .wording = wording_for_user(),
    };
    g_auto(Outcome) outcome = outcome_new();
    bool any_unreadable;
    g_autoptr(Doc) report = command_check(&request, &any_unreadable, &outcome, error);
    if (!report)
        return STATUS_FAILED;
    cli_print_doc(report);
    return cli_finish(&outcome, !any_unreadable || FAIL(error, "check.unreadable"));
}
