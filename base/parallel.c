#include "base/parallel.h"

#include "base/progress.h"

enum { MAX_THREADS = 256 };

typedef struct {
    guint count;
    ParallelJob job;
    ParallelFinish finish;
    void *data;
    guint next; /* atomic */

    GMutex lock;
    GError *error; /* of the lowest index that failed, so that a rerun reports the same */
    guint error_index;
    bool *is_done; /* by index, when there is a `finish` */
    guint finished;
    bool is_finishing;
} ParallelRun;

/* A thread that finds another one finishing leaves its index to that one, and so never waits. */
static void finish_in_order(ParallelRun *work, guint index)
{
    g_mutex_lock(&work->lock);
    work->is_done[index] = true;
    while (!work->is_finishing && work->finished < work->count && work->is_done[work->finished]) {
        guint next = work->finished++;
        work->is_finishing = true;
        g_mutex_unlock(&work->lock);
        work->finish(next, work->data);
        g_mutex_lock(&work->lock);
        work->is_finishing = false;
    }
    g_mutex_unlock(&work->lock);
}

/* False when there is nothing left to start. */
static bool do_next(ParallelRun *work)
{
    guint index = (guint)g_atomic_int_add(&work->next, 1);
    if (index >= work->count)
        return false;

    g_autoptr(GError) error = NULL;
    if (work->job(index, work->data, &error)) {
        if (work->finish)
            finish_in_order(work, index);
        return true;
    }

    g_assert(error);
    g_atomic_int_set(&work->next, work->count);
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&work->lock);
    if (!work->error || index < work->error_index) {
        g_clear_error(&work->error);
        work->error = g_steal_pointer(&error);
        work->error_index = index;
    }
    return false;
}

static void *do_all(void *work)
{
    while (do_next(work))
        continue;
    return NULL;
}

static guint thread_count(void)
{
    const char *setting = g_getenv("GPUEXAM_THREADS");
    guint64 asked = setting ? g_ascii_strtoull(setting, NULL, 10) : 0;
    return MIN(asked > 0 ? asked : g_get_num_processors(), MAX_THREADS);
}

bool parallel_for_in_order(guint count, ParallelJob job, ParallelFinish finish, void *data,
                           const char *title, GError **error)
{
    g_autofree bool *is_done = g_new0(bool, finish ? count : 0);
    ParallelRun work = {count, job, finish, data, .is_done = is_done};
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    for (guint i = 1; i < MIN(thread_count(), count); i++) {
        GThread *thread = g_thread_try_new("worker", do_all, &work, NULL);
        if (thread)
            g_ptr_array_add(threads, thread);
    }

    g_autoptr(Progress) progress = title ? progress_new(title, count) : NULL;
    while (do_next(&work))
        progress_set(progress, MIN((guint)g_atomic_int_get(&work.next), count));
    for (guint i = 0; i < threads->len; i++)
        g_thread_join(threads->pdata[i]);

    g_mutex_clear(&work.lock);
    if (work.error)
        g_propagate_error(error, work.error);
    return !work.error;
}

bool parallel_for(guint count, ParallelJob job, void *data, const char *title, GError **error)
{
    return parallel_for_in_order(count, job, NULL, data, title, error);
}
