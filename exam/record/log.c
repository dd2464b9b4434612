#include "exam/record/log.h"

char *log_time(gint64 unix_time)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(unix_time);
    return time ? g_date_time_format(time, "%Y-%m-%d %H:%M") : g_strdup("?");
}

GPtrArray *log_entries(Record *record, const Student *student, const json_t *papers)
{
    GPtrArray *entries = message_list_new();
    g_autoptr(Query) rows =
        DB_QUERY(record->db,
                 "SELECT time, message FROM log WHERE ?1 = 0 OR student = ?1 OR student IS NULL"
                 " AND (paper IS NULL OR instr(?2, '\"' || paper || '\"')) ORDER BY id",
                 BIND(student ? student->number : 0), BIND(papers));
    while (query_next(rows)) {
        g_autofree char *time = log_time(query_integer(rows, 0));
        g_autoptr(json_t) json = query_json(rows, 1);
        g_autoptr(Message) what = message_from_json(json);
        g_ptr_array_add(entries, MESSAGE("log.entry", ARG("time", time), ARG("what", what)));
    }
    return entries;
}
