#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/cli.h"
#include "cli/progress_line.h"
#include "emulator/card_process.h"
#include "exam/settings/parse.h"
#include "solver/catalogue.h"

/* In the order of `gpuexam --help`. */
/* clang-format off */
static const struct {
    const char *name;
    Command run;
} commands[] = {
    {"desk", run_desk},
    {"init", run_init},
    {"generate", run_generate},
    {"solve", run_solve},
    {"grade", run_grade},
    {"status", run_status},
    {"retake", run_retake},
    {"course", run_course},
    {"withdraw", run_withdraw},
    {"backup", run_backup},
    {"recover", run_recover},
    {"export", run_export},
    {"show", run_show},
    {"log", run_log},
    {"assign", run_assign},
    {"ignore", run_ignore},
    {"choose", run_choose},
    {"use-variant", run_use_variant},
    {"reread", run_reread},
    {"override", run_override},
    {"accept", run_accept},
    {"void", run_void},
    {"undo", run_undo},
    {"links", run_links},
    {"mail", run_mail},
    {"serve", run_serve},
    {"extend", run_extend},
    {"release", run_release},
    {"variant", run_variant},
    {"practice", run_practice},
    {"check", run_check},
    {"calc", run_calc},
    {"try", run_try},
    {"run", run_run},
    {"doctor", run_doctor},
    {"templates", run_templates},
};
/* clang-format on */

static char *list_commands(void)
{
    GString *list = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autofree char *key = g_strconcat(commands[i].name, ".summary", NULL);
        g_string_append_printf(list, "  %-13s%s\n", commands[i].name,
                               wording_phrase(wording_for_user(), key));
    }
    return g_string_free(list, FALSE);
}

static char *kind_usage(const Kind *kind)
{
    g_autofree char *key = kind_key(kind, "usage");
    if (!kind->definition)
        return g_strdup(wording_phrase(wording_for_user(), key));
    GString *usage = g_string_new(kind->title);
    for (const Field *field = kind->fields; field->name; field++)
        g_string_append_printf(usage, "%c--%s N", field == kind->fields ? '\n' : ' ', field->name);
    return g_string_free(usage, FALSE);
}

static char *list_kinds(void)
{
    GString *list = g_string_new(NULL);
    g_auto(GStrv) names = catalogue_names(NULL);
    for (char **name = names; *name; name++) {
        g_autoptr(HeldKind) kind =
            catalogue_open(NULL, *name, wording_language(wording_for_user()), NULL);
        g_autofree char *usage = kind ? kind_usage(kind) : g_strdup("");
        g_auto(GStrv) lines = g_strsplit(usage, "\n", -1);
        for (char **line = lines; *line; line++)
            g_string_append_printf(list, "  %-12s %s\n", line == lines ? *name : "", *line);
    }
    return g_string_free(list, FALSE);
}

static bool asks_for_help(const char *word)
{
    return g_str_equal(word, "--help") || g_str_equal(word, "-h");
}

static Status run_command(const char *name, Call *call, GError **error)
{
    const char *names[G_N_ELEMENTS(commands) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        names[i] = commands[i].name;
        if (!g_str_equal(name, names[i]))
            continue;
        for (char **word = call->words; *word && !g_str_equal(*word, "--"); word++) {
            if (asks_for_help(*word)) {
                g_autofree char *key = g_strconcat(name, ".help", NULL);
                g_autofree char *list = list_kinds();
                SAY(key, ARG("kinds", list));
                return STATUS_DONE;
            }
        }
        Status status = commands[i].run(call, error);
        if (g_error_matches(*error, GPUEXAM_ERROR, GPUEXAM_ERROR_USAGE)) {
            (void)FAIL_AROUND(error, "cli.see-help", ARG("command", name));
            return STATUS_USAGE;
        }
        return status;
    }
    parse_fail_unknown("cli.unknown-command", name, names, error);
    return STATUS_USAGE;
}

static Status run(char **words, GError **error)
{
    if (*words && g_str_equal(*words, "--version")) {
        puts("gpuexam " GPUEXAM_VERSION);
        return STATUS_DONE;
    }
    bool help = *words && (g_str_equal(*words, "help") || asks_for_help(*words));
    if (!*words || (help && !words[1])) {
        g_autofree char *list = list_commands();
        (help ? cli_say : cli_tell)("cli.help", ARGS(ARG("commands", list)));
        return help ? STATUS_DONE : STATUS_USAGE;
    }
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_auto(Outcome) outcome = outcome_new();
    char **rest = help ? (char *[]){"--help", NULL} : words + 1;
    return run_command(help ? words[1] : words[0],
                       &(Call){rest, (int)g_strv_length(rest), texts, &outcome}, error);
}

int main(int argc, char **argv)
{
    if (card_process_is_asked_for(argv))
        return card_process_main(argv);

    /* Numbers stay as C writes them, since libxlsxwriter puts them into XML. */
    setlocale(LC_CTYPE, "C.UTF-8");
    /* A limit on a file's size is then an error to report, like a full disk. */
    signal(SIGXFSZ, SIG_IGN);

    if (isatty(STDERR_FILENO))
        progress_listen(&progress_line);

    g_autoptr(GError) error = NULL;
    Status status = run(argv + MIN(argc, 1), &error);
    if (!error && (fflush(stdout) != 0 || ferror(stdout))) {
        g_autoptr(Message) cause = error_from_errno(errno);
        (void)FAIL(&error, "cli.no-output", ARG("cause", cause));
        status = STATUS_FAILED;
    }
    if (error) {
        g_autoptr(Message) cause = error_message(error);
        TELL("cli.error", ARG("cause", cause));
    }
    return status;
}
