#include <stdio.h>

#include "cli/cli.h"
#include "exam/settings/settings.h"
#include "exam/students/name.h"

typedef struct {
    gint64 count;
    bool explain, json;
} Flags;

static const Field fields[] = {
    {"count", FIELD_INTEGER, offsetof(Flags, count), 1, SETTINGS_MAX_VARIANTS, .fallback = "20"},
    {"explain", FIELD_SWITCH, offsetof(Flags, explain)},
    {"json", FIELD_SWITCH, offsetof(Flags, json)},
    {0},
};

static void print_json(const char *name, const NameSum *sum, int count)
{
    json_t *letters = json_array();
    for (guint i = 0; i < sum->letters->len; i++) {
        const NameLetter *letter = &g_array_index(sum->letters, NameLetter, i);
        char text[8] = {0};
        g_unichar_to_utf8(letter->letter, text);
        if (letter->letter)
            json_array_append_new(
                letters, json_pack("{s:s, s:i}", "letter", text, "position", letter->position));
    }
    g_autoptr(json_t) json =
        json_pack("{s:o, s:i, s:i, s:i, s:o}", "name", json_text(name), "sum", sum->sum, "count",
                  count, "variant", name_variant(sum, count), "letters", letters);
    cli_print_json(json);
}

/* A line for each word: "И 10 + В 3 + А 1 + Н 15 = 29". */
static void explain(const NameSum *sum, int count)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint i = 0, word_sum = 0; i <= sum->letters->len; i++) {
        NameLetter letter =
            i < sum->letters->len ? g_array_index(sum->letters, NameLetter, i) : (NameLetter){0};
        if (letter.letter) {
            g_string_append(lines, word_sum ? " + " : "");
            g_string_append_unichar(lines, letter.letter);
            g_string_append_printf(lines, " %d", letter.position);
        } else if (word_sum) {
            g_string_append_printf(lines, " = %u\n", word_sum);
        }
        word_sum = letter.letter ? word_sum + letter.position : 0;
    }
    SAY("variant.explained", ARG("words", lines->str), ARG("sum", sum->sum), ARG("count", count),
        ARG("remainder", sum->sum % count), ARG("variant", name_variant(sum, count)));
}

Status command_variant(Call *call, GError **error)
{
    Flags flags;
    if (!cli_parse(call, fields, &flags, 1, ANY_NUMBER, error))
        return STATUS_FAILED;
    g_autofree char *name = g_strjoinv(" ", call->words);
    g_autoptr(NameSum) sum = name_sum(name, error);
    if (!sum)
        return STATUS_FAILED;

    cli_warn_all(sum->warnings);
    if (flags.json)
        print_json(name, sum, (int)flags.count);
    else if (flags.explain)
        explain(sum, (int)flags.count);
    else
        printf("%d\n", name_variant(sum, (int)flags.count));
    return STATUS_DONE;
}
