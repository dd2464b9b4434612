#include <stdio.h>

#include "base/asset.h"
#include "cli/cli.h"
#include "exam/settings/parse.h"

typedef struct {
    Language language;
} Flags;

static const Field fields[] = {
    {"lang", FIELD_WORD, offsetof(Flags, language), .words = WORDS("ru", "en"), .fallback = "ru"},
    {0},
};

Status command_templates(Call *call, GError **error)
{
    Flags flags;
    if (!cli_parse(call, fields, &flags, 0, 1, error))
        return STATUS_FAILED;

    g_autofree char *folder = g_strconcat(language_code(flags.language), "/", NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const Asset *asset = assets; asset->path; asset++) {
        if (!g_str_has_prefix(asset->path, folder))
            continue;
        const char *name = asset->path + strlen(folder);
        g_ptr_array_add(names, (void *)name);
        if (call->count == 0) {
            puts(name);
        } else if (g_str_equal(name, call->words[0])) {
            fputs(asset->text, stdout);
            return STATUS_DONE;
        }
    }
    if (call->count == 0)
        return STATUS_DONE;
    g_ptr_array_add(names, NULL);
    parse_fail_unknown("field.unknown", call->words[0], (const char *const *)names->pdata, error);
    return cli_blame_usage(error);
}
