#include "web/desk/jobs.h"

#include "base/progress.h"

struct Jobs {
    GThreadPool *worker;
    GMutex lock;
    GQueue waiting; /* of Job; the first is running */
    guint done, total;
    Outcome told;
};

static void *begin_step(const char *title G_GNUC_UNUSED, guint total, void *data)
{
    Jobs *jobs = data;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&jobs->lock);
    jobs->done = 0;
    jobs->total = total;
    return jobs;
}

static void advance_step(void *data, guint done)
{
    Jobs *jobs = data;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&jobs->lock);
    jobs->done = done;
}

static void end_step(void *jobs)
{
    begin_step(NULL, 0, jobs);
}

static void move_outcome(Outcome *to, Outcome *from)
{
    g_ptr_array_extend_and_steal(to->done, from->done);
    g_ptr_array_extend_and_steal(to->warnings, from->warnings);
    g_ptr_array_extend_and_steal(to->problems, from->problems);
    *from = outcome_new();
}

static void run_job(void *item, void *data)
{
    Jobs *jobs = data;
    g_autofree Job *job = item;
    g_auto(Outcome) outcome = outcome_new();
    g_autoptr(GError) error = NULL;
    ProgressListener listener = {begin_step, advance_step, end_step, jobs};
    progress_listen(&listener);
    if (!job->run(job->data, &outcome, &error))
        g_ptr_array_add(outcome.problems, error_message(error));
    progress_listen(NULL);
    if (job->free_data)
        job->free_data(job->data);

    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&jobs->lock);
    move_outcome(&jobs->told, &outcome);
    g_queue_pop_head(&jobs->waiting);
}

Jobs *jobs_new(void)
{
    Jobs *jobs = g_new0(Jobs, 1);
    jobs->worker = g_thread_pool_new(run_job, jobs, 1, FALSE, NULL);
    jobs->told = outcome_new();
    return jobs;
}

void jobs_free(Jobs *jobs)
{
    g_thread_pool_free(jobs->worker, FALSE, TRUE);
    outcome_clear(&jobs->told);
    g_free(jobs);
}

void jobs_add(Jobs *jobs, const Job *job)
{
    Job *copy = g_memdup2(job, sizeof *job);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&jobs->lock);
    g_queue_push_tail(&jobs->waiting, copy);
    g_thread_pool_push(jobs->worker, copy, NULL);
}

JobProgress jobs_progress(Jobs *jobs)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&jobs->lock);
    const Job *job = g_queue_peek_head(&jobs->waiting);
    return (JobProgress){job ? job->title : NULL, jobs->done, jobs->total};
}

void jobs_collect(Jobs *jobs, Outcome *outcome)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&jobs->lock);
    move_outcome(outcome, &jobs->told);
}
