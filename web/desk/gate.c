#include "web/desk/gate.h"

#include <sys/random.h>

static char *random_digits(void)
{
    guint8 bytes[32];
    if (getrandom(bytes, sizeof bytes, 0) != sizeof bytes)
        g_error("getrandom() failed");
    return g_compute_checksum_for_data(G_CHECKSUM_SHA256, bytes, sizeof bytes);
}

Gate gate_new(void)
{
    g_autofree char *digits = random_digits();
    return (Gate){random_digits(), g_strdup_printf("desk-%.8s", digits)};
}

void gate_clear(Gate *gate)
{
    g_free(gate->token);
    g_free(gate->cookie_name);
}

/* Digests are compared, so the time that it takes tells nothing of the token. */
static bool is_token(const Gate *gate, const char *text)
{
    g_autofree char *given = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    g_autofree char *own = g_compute_checksum_for_string(G_CHECKSUM_SHA256, gate->token, -1);
    return g_str_equal(given, own);
}

GateVerdict gate_check(const Gate *gate, const Request *request)
{
    const char *host = request_header(request, "Host");
    g_autofree char *origin = g_strconcat("http://", host, NULL);
    bool is_local = g_regex_match_simple("^(127\\.0\\.0\\.1|localhost|\\[::1\\])(:\\d+)?$", host,
                                         G_REGEX_DOLLAR_ENDONLY, 0);
    if (!is_local || (request->posted && !g_str_equal(request_header(request, "Origin"), origin)))
        return GATE_SHUT;
    if (!request->posted && is_token(gate, request_field(request, "token")))
        return GATE_TOKEN;
    return is_token(gate, request_cookie(request, gate->cookie_name)) ? GATE_OPEN : GATE_SHUT;
}

char *gate_cookie(const Gate *gate)
{
    return g_strdup_printf("%s=%s; Path=/; HttpOnly; SameSite=Lax", gate->cookie_name, gate->token);
}
