#include "exam/recovery.h"

#include <unistd.h>

#include "base/error.h"
#include "base/output.h"
#include "exam/exam.h"
#include "exam/record/log.h"
#include "exam/record/milestone.h"
#include "exam/record/runs.h"

static bool accept_older(const char *dir, Record *record, GPtrArray *done, GError **error)
{
    g_autoptr(Message) entry = MESSAGE("recover.older-accepted");
    db_begin(record->db);
    record_log(record, 0, NULL, entry);
    if (!db_commit(record->db, error))
        return false;
    milestone_write(dir, record->db);
    g_ptr_array_add(done, g_steal_pointer(&entry));
    return true;
}

static bool restore_settings(const char *dir, Record *record, GPtrArray *done, GError **error)
{
    g_autofree char *path = g_build_filename(dir, SETTINGS_FILE, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    gint64 run_time = 0;
    g_autofree char *text = record_last_settings(record, &run_time);
    if (!text) {
        db_damaged(record->db);
        return db_check(record->db, error);
    }
    if (!output_write(path, text, strlen(text), error))
        return false;
    g_autofree char *time = log_time(run_time);
    g_ptr_array_add(done, MESSAGE("recover.settings", ARG("file", path), ARG("time", time)));
    return true;
}

static bool start_afresh(const char *dir, bool accept_loss, GPtrArray *done, GError **error)
{
    if (!exam_has_record(dir))
        return FAIL(error, "recover.no-record", ARG("dir", dir));
    if (!accept_loss)
        return FAIL(error, "record.lost", ARG("dir", dir));
    milestone_write(dir, NULL);
    g_ptr_array_add(done, MESSAGE("recover.afresh", ARG("dir", dir)));
    return true;
}

static bool recover(const char *dir, bool accept_loss, GPtrArray *done, GError **error)
{
    g_autofree char *path = g_build_filename(dir, RECORD_FILE, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return start_afresh(dir, accept_loss, done, error);
    g_autoptr(Record) record = record_open(path, false, error);
    if (!record)
        return false;
    bool is_older = !milestone_check(dir, record->db, NULL);
    if (is_older && accept_loss && !accept_older(dir, record, done, error))
        return false;
    return milestone_check(dir, record->db, error) && restore_settings(dir, record, done, error);
}

bool recovery_run(const char *dir, bool accept_loss, GPtrArray *done, GError **error)
{
    int lock = exam_lock_folder(dir);
    bool recovered = recover(dir, accept_loss, done, error);
    if (lock >= 0)
        close(lock);
    return recovered;
}
