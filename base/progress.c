#include "base/progress.h"

struct Progress {
    const ProgressListener *listener;
    void *work;
};

static _Thread_local const ProgressListener *thread_listener;

void progress_listen(const ProgressListener *listener)
{
    thread_listener = listener;
}

Progress *progress_new(const char *title, guint total)
{
    const ProgressListener *listener = thread_listener;
    if (!listener)
        return NULL;
    Progress *progress = g_new(Progress, 1);
    *progress = (Progress){listener, listener->begin(title, total, listener->data)};
    return progress;
}

void progress_set(Progress *progress, guint done)
{
    if (progress)
        progress->listener->advance(progress->work, done);
}

void progress_free(Progress *progress)
{
    if (!progress)
        return;
    progress->listener->end(progress->work);
    g_free(progress);
}
