/* The students' site, run inside the desk on a port of its own. It stops with the desk. */
#pragma once

#include "web/desk/view.h"

bool hosting_start(const View *view, const HttpOptions *options, GError **error);

/* Waits for the answers that are being handed in. */
void hosting_stop(const View *view);

/* Where the site listens; NULL when this desk is not running it. */
char *hosting_address(const View *view);

/* That, or where a site would usually be on this machine. */
char *hosting_local_url(const View *view);

/* Copies of the last Messages that the site has logged, the latest first. */
GPtrArray *hosting_news(const View *view);
