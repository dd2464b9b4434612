#include "base/progress.h"

#include <stdio.h>
#include <unistd.h>

enum { FIRST_SHOWN_MS = 500, REFRESH_MS = 100 };

#define WIPE_LINE "\r\033[K"

/* A thread of its own draws the line, so it moves even while the work is in one long call. */
struct Progress {
    const char *title;
    guint total;
    guint done; /* atomic */
    GAsyncQueue *stop;
    GThread *painter;
};

static void *paint(void *data)
{
    Progress *progress = data;
    if (g_async_queue_timeout_pop(progress->stop, FIRST_SHOWN_MS * G_TIME_SPAN_MILLISECOND))
        return NULL;

    guint frame = 0;
    do {
        char spinner = "|/-\\"[frame++ % 4];
        if (progress->total > 0)
            fprintf(stderr, WIPE_LINE "%c %s %u/%u", spinner, progress->title,
                    (guint)g_atomic_int_get(&progress->done), progress->total);
        else
            fprintf(stderr, WIPE_LINE "%c %s", spinner, progress->title);
    } while (!g_async_queue_timeout_pop(progress->stop, REFRESH_MS * G_TIME_SPAN_MILLISECOND));
    fputs(WIPE_LINE, stderr);
    return NULL;
}

Progress *progress_new(const char *title, guint total)
{
    if (!isatty(STDERR_FILENO))
        return NULL;
    Progress *progress = g_new(Progress, 1);
    *progress = (Progress){title, total, .stop = g_async_queue_new()};
    progress->painter = g_thread_new("progress", paint, progress);
    return progress;
}

void progress_set(Progress *progress, guint done)
{
    if (progress)
        g_atomic_int_set(&progress->done, done);
}

void progress_free(Progress *progress)
{
    if (!progress)
        return;
    g_async_queue_push(progress->stop, progress);
    g_thread_join(progress->painter);
    g_async_queue_unref(progress->stop);
    g_free(progress);
}
