#include "cli/cli.h"
#include "commands/folder.h"

typedef struct {
    Preset preset;
    bool personal;
    Language language;
    char *secret;
} Flags;

static const Field fields[] = {
    {"preset", FIELD_WORD, offsetof(Flags, preset), .words = WORDS(PRESET_NAMES),
     .fallback = "course"},
    {"personal", FIELD_SWITCH, offsetof(Flags, personal)},
    {"lang", FIELD_WORD, offsetof(Flags, language), .words = WORDS("ru", "en"), .fallback = "ru"},
    {"secret", FIELD_TEXT, offsetof(Flags, secret)},
    {0},
};

Status run_init(Call *call, GError **error)
{
    Flags flags;
    if (!cli_parse(call, fields, &flags, 1, 1, error))
        return STATUS_FAILED;
    InitRequest request = {
        .dir = call->words[0],
        .preset = flags.preset,
        .language = flags.language,
        .personal = flags.personal,
        .secret = flags.secret,
    };
    g_auto(Outcome) outcome = outcome_new();
    return cli_finish(&outcome, command_init(&request, &outcome, error));
}
