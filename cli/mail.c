#include "commands/publishing/mail.h"

#include <unistd.h>

#include "cli/cli.h"
#include "grader/quote.h"

typedef struct {
    char *send, *only;
    bool test, again, early, json;
} MailFlags;

static const Field fields[] = {
    {"send", FIELD_TEXT, offsetof(MailFlags, send)},
    {"test", FIELD_SWITCH, offsetof(MailFlags, test)},
    {"only", FIELD_TEXT, offsetof(MailFlags, only)},
    {"again", FIELD_SWITCH, offsetof(MailFlags, again)},
    {"early", FIELD_SWITCH, offsetof(MailFlags, early)},
    {"json", FIELD_SWITCH, offsetof(MailFlags, json)},
    {0},
};

static void show(const Batch *batch, const MailRequest *request, Outcome *outcome)
{
    g_autoptr(Doc) list = mail_document(batch, wording_for_user());
    cli_print_doc(list);
    g_autofree char *only = request->only ? quote_for_shell(request->only) : NULL;
    if (batch_count(batch, letter_is_due) > 0)
        OUTCOME_DONE(outcome, "mail.shown", ARG("dir", request->dir), ARG("kind", request->kind),
                     ARG("only", only), ARG("again", request->again), ARG("code", batch->code));
}

static bool send_batch(Batch *batch, const MailFlags *flags, Outcome *outcome, GError **error)
{
    MailOrder order = {.code = flags->send, .early = flags->early, .test = flags->test};
    if (!command_mail_check(batch, &order, error))
        return false;
    if (command_mail_asks_password(batch) && isatty(STDIN_FILENO)) {
        g_autofree char *prompt =
            WORDING_TEXT(wording_for_user(), "mail.ask", ARG("user", batch->settings->user),
                         ARG("host", batch->settings->host));
        g_autofree char *spaced = g_strconcat(prompt, " ", NULL);
        order.password = getpass(spaced);
    }
    return command_mail_send(batch, &order, outcome, error);
}

Status run_mail(Call *call, GError **error)
{
    MailFlags flags;
    if (!cli_parse(call, fields, &flags, 2, 2, error))
        return STATUS_FAILED;
    if (flags.send && flags.test)
        return REFUSE_USAGE(error, "mail.send-or-test");
    MailRequest request = {
        .dir = call->words[0], .kind = call->words[1], .only = flags.only, .again = flags.again};
    g_autoptr(Batch) batch = command_mail(&request, call->outcome, error);
    bool sends = flags.send || flags.test;
    if (!batch || (sends && !send_batch(batch, &flags, call->outcome, error)))
        return cli_finish(call->outcome, false);
    if (flags.json) {
        g_autoptr(json_t) json = mail_json(batch);
        cli_print_json(json);
        return cli_finish_quietly(call->outcome, true);
    }
    if (!sends)
        show(batch, &request, call->outcome);
    return cli_finish(call->outcome, true);
}
