/* The one thread through which the server writes to the record.
 *
 * A commit waits for the disk. Jobs that come meanwhile share the next one, so a class that hands
 * in at the last minute costs a few commits rather than one each. */
#pragma once

#include "exam/record/record.h"

typedef struct Clerk Clerk;

Clerk *clerk_new(const char *dir);
void clerk_free(Clerk *clerk); /* nobody may be waiting */

typedef void (*ClerkJob)(Record *record, void *data);

/* Runs `job` inside a transaction, and waits. True means that what it wrote is on the disk;
 * otherwise nothing of it is. */
bool clerk_do(Clerk *clerk, ClerkJob job, void *data, GError **error);
