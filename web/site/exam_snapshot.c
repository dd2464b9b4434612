#include "web/site/exam_snapshot.h"

#include <stdint.h>
#include <sys/stat.h>

#include "base/error.h"
#include "grader/reports/feedback.h"

Edition *edition_open(const char *dir, GError **error)
{
    Exam *exam = exam_open(dir, EXAM_READ, error);
    if (!exam)
        return NULL;
    Edition *edition = g_atomic_rc_box_new0(Edition);
    edition->exam = exam;
    g_mutex_init(&edition->results_lock);
    g_mutex_init(&edition->practice_lock);
    g_mutex_init(&edition->upload_lock);
    return edition;
}

Edition *edition_ref(Edition *edition)
{
    return g_atomic_rc_box_acquire(edition);
}

static void edition_clear(void *data)
{
    Edition *edition = data;
    results_free(edition->results);
    practice_free(edition->practice);
    exam_close(edition->exam);
    g_mutex_clear(&edition->results_lock);
    g_mutex_clear(&edition->practice_lock);
    g_mutex_clear(&edition->upload_lock);
}

void edition_unref(Edition *edition)
{
    g_atomic_rc_box_release_full(edition, edition_clear);
}

static struct stat status_of(const char *dir, const char *name)
{
    g_autofree char *path = g_build_filename(dir, name, NULL);
    struct stat status;
    return stat(path, &status) == 0 ? status : (struct stat){0};
}

char *edition_stamp(const char *dir)
{
    struct stat settings = status_of(dir, SETTINGS_FILE);
    return g_strdup_printf("%jd.%ld %jd %ju", (intmax_t)settings.st_ctim.tv_sec,
                           settings.st_ctim.tv_nsec, (intmax_t)settings.st_size,
                           (uintmax_t)status_of(dir, RECORD_FILE).st_ino);
}

/* The class is marked again only after someone has written to the record. */
static bool refresh_results(Edition *edition, GError **error)
{
    Db *db = edition->exam->record->db;
    gint64 version = DB_RUN(db, "PRAGMA data_version");
    if (edition->results && version == edition->results_version)
        return true;
    g_clear_pointer(&edition->results, results_free);
    edition->results = results_compute(edition->exam, error);
    edition->results_version = version;
    return edition->results && db_check(db, error);
}

Doc *edition_feedback(Edition *edition, gint64 student, GError **error)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&edition->results_lock);
    if (!refresh_results(edition, error))
        return NULL;
    const Results *results = edition->results;
    const Student *own = census_by_number(results->census, student);
    if (own)
        return feedback_document(edition->exam, results, results_of(results, own), error);
    (void)FAIL(error, "record.damaged");
    return NULL;
}

bool edition_practice(Edition *edition, guint32 round, int number, Task **task, GError **error)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&edition->practice_lock);
    g_autoptr(GPtrArray) told_by_generate = message_list_new();
    if (!edition->practice)
        edition->practice = practice_new(edition->exam, told_by_generate, error);
    return edition->practice && practice_task(edition->practice, round, number, task, error);
}
