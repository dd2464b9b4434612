/* A thread takes a handful of indices at once, and does one step for all of them before the next.
 * A step's code then stays in the processor's caches, which a whole job's would overflow. */
#include "base/parallel.h"

#include "base/progress.h"

enum { MAX_THREADS = 256, LARGEST_HANDFUL = 8, FEWEST_HANDFULS = 64 };

typedef struct {
    guint count, handful;
    const ParallelJob *steps;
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

/* A thread that finds another one finishing leaves its indices to that one, and so never waits. */
static void finish_in_order(ParallelRun *work, guint first, guint end)
{
    g_mutex_lock(&work->lock);
    memset(work->is_done + first, true, end - first);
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

static bool do_step(ParallelRun *work, ParallelJob step, guint index)
{
    g_autoptr(GError) error = NULL;
    if (step(index, work->data, &error))
        return true;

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

/* False when there is nothing left to start. */
static bool do_next(ParallelRun *work)
{
    guint first = (guint)g_atomic_int_add(&work->next, work->handful);
    if (first >= work->count)
        return false;

    guint end = MIN(first + work->handful, work->count);
    for (const ParallelJob *step = work->steps; *step; step++)
        for (guint index = first; index < end; index++)
            if (!do_step(work, *step, index))
                return false;
    if (work->finish)
        finish_in_order(work, first, end);
    return true;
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

bool parallel_steps(guint count, const ParallelJob *steps, ParallelFinish finish, void *data,
                    const char *title, GError **error)
{
    g_autofree bool *is_done = g_new0(bool, finish ? count : 0);
    guint handful = steps[1] ? CLAMP(count / FEWEST_HANDFULS, 1, LARGEST_HANDFUL) : 1;
    ParallelRun work = {count, handful, steps, finish, data, .is_done = is_done};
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
    return parallel_steps(count, PARALLEL_STEPS(job), NULL, data, title, error);
}
