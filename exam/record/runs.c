#include "exam/record/runs.h"

void record_note_run(Record *record, const char *command, const char *settings_text)
{
    Db *db = record->db;
    gint64 settings = record_intern(record, settings_text);
    gint64 last = DB_RUN(db, "SELECT settings FROM runs ORDER BY id DESC LIMIT 1");
    if (db_changes(db) > 0 || settings != last)
        DB_RUN(db, "INSERT INTO runs (time, command, version, settings) VALUES (?, ?, ?, ?)",
               BIND(g_get_real_time() / G_USEC_PER_SEC), BIND(command), BIND(GPUEXAM_VERSION),
               BIND(settings));
}

gint64 record_count_runs(Record *record)
{
    return DB_RUN(record->db, "SELECT count(*) FROM runs");
}

char *record_last_settings(Record *record, gint64 *time)
{
    g_autoptr(Query) row =
        DB_QUERY(record->db, "SELECT body, time FROM runs JOIN texts ON texts.id = settings"
                             " ORDER BY runs.id DESC LIMIT 1");
    if (!query_next(row))
        return NULL;
    *time = query_integer(row, 1);
    return g_strdup(query_text(row, 0));
}
