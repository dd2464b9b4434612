#include "exam/record/gpu_reports.h"

void record_add_gpu_report(Record *record, const char *id, const json_t *report)
{
    DB_RUN(record->db, "INSERT INTO gpu_runs VALUES (?, ?, ?)", BIND(id),
           BIND(g_get_real_time() / G_USEC_PER_SEC), BIND(report));
}

bool record_has_gpu_report(Record *record, const char *id)
{
    return DB_RUN(record->db, "SELECT 1 FROM gpu_runs WHERE id = ?", BIND(id));
}

json_t *record_gpu_reports(Record *record)
{
    json_t *list = json_array();
    g_autoptr(Query) rows =
        DB_QUERY(record->db, "SELECT report, strftime('%Y-%m-%d %H:%M:%S UTC', time, 'unixepoch')"
                             " FROM gpu_runs ORDER BY time, rowid");
    while (query_next(rows)) {
        json_t *report = query_json(rows, 0);
        json_object_set_new(report, "time", json_text(query_text(rows, 1)));
        json_array_append_new(list, report);
    }
    return list;
}

guint record_take_gpu_reports(Record *record, Record *copy)
{
    guint count = 0;
    g_autoptr(Query) rows = DB_QUERY(copy->db, "SELECT id, time, report FROM gpu_runs");
    for (; query_next(rows); count++)
        DB_RUN(record->db, "INSERT OR IGNORE INTO gpu_runs VALUES (?, ?, ?)",
               BIND(query_text(rows, 0)), BIND(query_integer(rows, 1)), BIND(query_text(rows, 2)));
    return count;
}
