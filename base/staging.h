/* Files that take their places all together, or not at all.
 *
 * Each is first written under a hidden name beside its final one, or in a hidden folder when its
 * own is new too. Publishing moves the old files aside and the new ones in. Until staging_keep(),
 * freeing puts everything back as it was. The hidden names are fixed, so two processes must take
 * turns at one folder. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Staging Staging;

Staging *staging_new(void);
void staging_free(Staging *staging);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Staging, staging_free)

/* Where to write what is to become `path`, with base/output.h. Threads may call it. */
char *staging_add(Staging *staging, const char *path);

/* Has the file removed on publishing, unless it is added again. */
void staging_remove(Staging *staging, const char *path);

/* Where the content that `path` is going to have lies now. */
char *staging_find(Staging *staging, const char *path);

/* In the order of adding. A file that was added and is not there is passed over. */
bool staging_publish(Staging *staging, GError **error);

/* Makes what was published final, and leaves the staging empty. */
void staging_keep(Staging *staging);

/* Clears what a killed process left in a folder, and in those down to `depth` below it. */
void staging_sweep(const char *folder, int depth);
