#include <signal.h>
#include <stdio.h>

#include "cli/cli.h"
#include "web/site/site.h"

static const Field fields[] = {
    {"host", FIELD_TEXT, offsetof(HttpOptions, host), .fallback = HTTP_HOST},
    {"port", FIELD_INTEGER, offsetof(HttpOptions, port), 0, G_MAXUINT16, .fallback = HTTP_PORT},
    {"idle", FIELD_INTEGER, offsetof(HttpOptions, idle_seconds), 1, 3600, .fallback = "30"},
    {0},
};

static void log_line(const Message *message, void *data G_GNUC_UNUSED)
{
    TELL("serve.line", ARG("what", message));
}

static void announce(const char *host, int port)
{
    g_autofree char *url = g_uri_join(G_URI_FLAGS_NONE, "http", NULL, host, port, "/", NULL, NULL);
    if (!site_is_local(host)) {
        g_autoptr(Message) warning = MESSAGE("serve.no-tls");
        cli_warn(warning);
    }
    SAY("serve.started", ARG("url", url));
    fflush(stdout);
}

Status run_serve(Call *call, GError **error)
{
    HttpOptions options;
    if (!cli_parse(call, fields, &options, 1, 1, error))
        return STATUS_FAILED;

    sigset_t stops = cli_hold_stops();
    Site *site = site_start(call->words[0], &options, log_line, NULL, error);
    if (!site)
        return STATUS_FAILED;
    announce(options.host, site_port(site));
    sigwait(&stops, &(int){0});
    site_stop(site);
    return STATUS_DONE;
}
