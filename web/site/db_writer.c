#include "web/site/db_writer.h"

#include "exam/exam.h"
#include "exam/record/milestone.h"

struct DbWriter {
    char *dir;
    GAsyncQueue *errands;
    GThread *thread;
};

typedef struct {
    DbWriterJob job; /* NULL tells the thread to end */
    void *data;
    GAsyncQueue *done;
    GError *error;
} Errand;

/* The record is opened for each batch, so that a failure or a replaced file leaves no trace. */
static Record *begin(const DbWriter *db_writer, GError **error)
{
    g_autofree char *path = g_build_filename(db_writer->dir, RECORD_FILE, NULL);
    g_autoptr(Record) record = record_open(path, false, error);
    if (!record)
        return NULL;
    db_begin(record->db);
    return milestone_check(db_writer->dir, record->db, error) ? g_steal_pointer(&record) : NULL;
}

static void run_batch(DbWriter *db_writer, Errand *first)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Record) record = begin(db_writer, &error);

    g_autoptr(GPtrArray) batch = g_ptr_array_new();
    for (Errand *errand = first; errand; errand = g_async_queue_try_pop(db_writer->errands)) {
        g_ptr_array_add(batch, errand);
        if (record)
            errand->job(record, errand->data);
    }
    if (record && db_commit(record->db, &error))
        milestone_write(db_writer->dir, record->db);

    for (guint i = 0; i < batch->len; i++) {
        Errand *errand = batch->pdata[i];
        g_autoptr(GAsyncQueue) done = g_async_queue_ref(errand->done);
        errand->error = error ? g_error_copy(error) : NULL;
        g_async_queue_push(done, errand);
    }
}

static void *work(void *data)
{
    DbWriter *db_writer = data;
    for (Errand *errand; (errand = g_async_queue_pop(db_writer->errands))->job;)
        run_batch(db_writer, errand);
    return NULL;
}

DbWriter *db_writer_new(const char *dir)
{
    DbWriter *db_writer = g_new(DbWriter, 1);
    *db_writer = (DbWriter){g_strdup(dir), g_async_queue_new()};
    db_writer->thread = g_thread_new("clerk", work, db_writer);
    return db_writer;
}

void db_writer_free(DbWriter *db_writer)
{
    Errand last = {NULL};
    g_async_queue_push(db_writer->errands, &last);
    g_thread_join(db_writer->thread);
    g_async_queue_unref(db_writer->errands);
    g_free(db_writer->dir);
    g_free(db_writer);
}

bool db_writer_do(DbWriter *db_writer, DbWriterJob job, void *data, GError **error)
{
    g_autoptr(GAsyncQueue) done = g_async_queue_new();
    Errand errand = {job, data, done};
    g_async_queue_push(db_writer->errands, &errand);
    g_async_queue_pop(done);
    if (errand.error)
        g_propagate_error(error, errand.error);
    return !errand.error;
}
