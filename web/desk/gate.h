/* Who is let in to the desk.
 *
 * The printed address holds a token, which the first request trades for a cookie. The Host must be
 * a loopback name, so that a site which points its own name at 127.0.0.1 gets nothing; its port may
 * be any, as with ssh -L. A POST must come from the desk's own pages, since a browser sends the
 * cookie to every port of a host, the students' site among them. */
#pragma once

#include "web/http/http.h"

typedef struct {
    char *token;
    char *cookie_name; /* its own, since two desks may run at once */
} Gate;

Gate gate_new(void);
void gate_clear(Gate *gate);

typedef enum { GATE_OPEN, GATE_TOKEN, GATE_SHUT } GateVerdict;

GateVerdict gate_check(const Gate *gate, const Request *request);

/* For Reply.cookie, after GATE_TOKEN. */
char *gate_cookie(const Gate *gate);
