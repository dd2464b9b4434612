#include "exam/record/log.h"

char *log_time(gint64 unix_time)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(unix_time);
    return time ? g_date_time_format(time, "%Y-%m-%d %H:%M") : g_strdup("?");
}

static void entry_clear(void *entry)
{
    message_free(((LogEntry *)entry)->what);
}

static gint64 decision_in_force(Record *record, const Message *what)
{
    if (!what || !g_str_equal(what->key, "decision.made"))
        return 0;
    const Arg *arg = what->args;
    while (arg->name && !g_str_equal(arg->name, "number"))
        arg++;
    return DB_RUN(record->db, "SELECT id FROM decisions WHERE id = ? AND NOT undone",
                  BIND(arg->integer));
}

GArray *log_read(Record *record, const Student *student, const json_t *papers)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(LogEntry));
    g_array_set_clear_func(entries, entry_clear);
    g_autoptr(Query) rows =
        DB_QUERY(record->db,
                 "SELECT time, message, student FROM log WHERE ?1 = 0 OR student = ?1"
                 " OR student IS NULL AND (paper IS NULL OR instr(?2, '\"' || paper || '\"'))"
                 " ORDER BY id",
                 BIND(student ? student->number : 0), BIND(papers));
    while (query_next(rows)) {
        g_autoptr(json_t) json = query_json(rows, 1);
        LogEntry entry = {.time = query_integer(rows, 0),
                          .what = message_from_json(json),
                          .student = query_integer(rows, 2)};
        entry.decision = decision_in_force(record, entry.what);
        g_array_append_val(entries, entry);
    }
    return entries;
}

GPtrArray *log_entries(Record *record, const Student *student, const json_t *papers)
{
    GPtrArray *messages = message_list_new();
    g_autoptr(GArray) entries = log_read(record, student, papers);
    for (guint i = 0; i < entries->len; i++) {
        const LogEntry *entry = &g_array_index(entries, LogEntry, i);
        g_autofree char *time = log_time(entry->time);
        g_ptr_array_add(messages,
                        MESSAGE("log.entry", ARG("time", time), ARG("what", entry->what)));
    }
    return messages;
}
