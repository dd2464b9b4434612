/* A line on a terminal's standard error that shows how far long work has come. It appears only
 * after half a second, and is wiped at the end. */
#pragma once

#include <glib.h>

typedef struct Progress Progress;

/* `title` names the work, and is borrowed; `total` is 0 when it cannot be counted.
 * NULL when standard error is not a terminal, which the other functions accept. */
Progress *progress_new(const char *title, guint total);
void progress_set(Progress *progress, guint done);
void progress_free(Progress *progress);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Progress, progress_free)
