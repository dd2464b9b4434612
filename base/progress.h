/* How far long work has come. The work reports it; whoever started the work on a thread may listen,
 * and draw it on a terminal or a page. */
#pragma once

#include <glib.h>

/* Each function is called on the thread that listens. Pieces of work may nest. */
typedef struct {
    /* `title` names the work, and lasts as long; `total` is 0 when it cannot be counted.
     * What it returns is passed to the other two. */
    void *(*begin)(const char *title, guint total, void *data);
    void (*advance)(void *work, guint done);
    void (*end)(void *work);
    void *data;
} ProgressListener;

/* From now on the calling thread's work is reported to `listener`, which is borrowed; NULL stops
 * that. Other threads have their own. */
void progress_listen(const ProgressListener *listener);

typedef struct Progress Progress;

/* NULL when nobody listens, which the other functions accept. */
Progress *progress_new(const char *title, guint total);
void progress_set(Progress *progress, guint done);
void progress_free(Progress *progress);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Progress, progress_free)
