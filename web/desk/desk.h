/* The lecturer's desk: the operations of commands/ as pages, for the exams in one folder.
 * It holds the keys and the marks, so it listens on the loopback address only, and lets in only the
 * browser that has opened its address with the token. */
#pragma once

#include <glib.h>

typedef struct Desk Desk;

/* `folder` holds exams, or is one. `port` is 0 for any free one. */
Desk *desk_start(const char *folder, int port, GError **error);

/* With the token; a new string. */
char *desk_address(const Desk *desk);

/* Waits for the jobs that are running. */
void desk_stop(Desk *desk);
