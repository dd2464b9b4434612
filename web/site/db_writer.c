#include "web/site/db_writer.h"

#include "exam/exam.h"
#include "exam/record/milestone.h"

struct Clerk {
    char *dir;
    GAsyncQueue *errands;
    GThread *thread;
};

typedef struct {
    ClerkJob job; /* NULL tells the thread to end */
    void *data;
    GAsyncQueue *done;
    GError *error;
} Errand;

/* The record is opened for each batch, so that a failure or a replaced file leaves no trace. */
static Record *begin(const Clerk *clerk, GError **error)
{
    g_autofree char *path = g_build_filename(clerk->dir, RECORD_FILE, NULL);
    g_autoptr(Record) record = record_open(path, false, error);
    if (!record)
        return NULL;
    db_begin(record->db);
    return milestone_check(clerk->dir, record->db, error) ? g_steal_pointer(&record) : NULL;
}

static void run_batch(Clerk *clerk, Errand *first)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Record) record = begin(clerk, &error);

    g_autoptr(GPtrArray) batch = g_ptr_array_new();
    for (Errand *errand = first; errand; errand = g_async_queue_try_pop(clerk->errands)) {
        g_ptr_array_add(batch, errand);
        if (record)
            errand->job(record, errand->data);
    }
    if (record && db_commit(record->db, &error))
        milestone_write(clerk->dir, record->db);

    for (guint i = 0; i < batch->len; i++) {
        Errand *errand = batch->pdata[i];
        g_autoptr(GAsyncQueue) done = g_async_queue_ref(errand->done);
        errand->error = error ? g_error_copy(error) : NULL;
        g_async_queue_push(done, errand);
    }
}

static void *work(void *data)
{
    Clerk *clerk = data;
    for (Errand *errand; (errand = g_async_queue_pop(clerk->errands))->job;)
        run_batch(clerk, errand);
    return NULL;
}

Clerk *clerk_new(const char *dir)
{
    Clerk *clerk = g_new(Clerk, 1);
    *clerk = (Clerk){g_strdup(dir), g_async_queue_new()};
    clerk->thread = g_thread_new("clerk", work, clerk);
    return clerk;
}

void clerk_free(Clerk *clerk)
{
    Errand last = {NULL};
    g_async_queue_push(clerk->errands, &last);
    g_thread_join(clerk->thread);
    g_async_queue_unref(clerk->errands);
    g_free(clerk->dir);
    g_free(clerk);
}

bool clerk_do(Clerk *clerk, ClerkJob job, void *data, GError **error)
{
    g_autoptr(GAsyncQueue) done = g_async_queue_new();
    Errand errand = {job, data, done};
    g_async_queue_push(clerk->errands, &errand);
    g_async_queue_pop(done);
    if (errand.error)
        g_propagate_error(error, errand.error);
    return !errand.error;
}
