/* The [server] section of exam.ini. None of it is on a paper, so it may change at any time. */
#pragma once

#include "formats/text/ini.h"

typedef struct {
    char *url;              /* where students reach the server, without a final slash; or NULL */
    GTimeZone *zone;        /* the machine's, when none is given */
    gint64 opens, deadline; /* Unix times; 0 when there is none */
    gint64 checks;          /* self-checks for each student */
} ServerSettings;

/* Reads the section into zeroed `settings`; the file need not have it. An error gives the line. */
bool server_settings_read(ServerSettings *settings, const Ini *ini, GError **error);
void server_settings_clear(ServerSettings *settings);
