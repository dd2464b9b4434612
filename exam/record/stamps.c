#include "exam/record/stamps.h"

GHashTable *record_stamps(Record *record, const char *family)
{
    GHashTable *stamps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(Query) rows =
        DB_QUERY(record->db, "SELECT path, digest FROM outputs WHERE family = ?", BIND(family));
    while (query_next(rows))
        g_hash_table_insert(stamps, g_strdup(query_text(rows, 0)), g_strdup(query_text(rows, 1)));
    return stamps;
}

GPtrArray *record_output_paths(Record *record, const char *prefix)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Query) rows =
        DB_QUERY(record->db, "SELECT path FROM outputs WHERE instr(path, ?) = 1 ORDER BY path",
                 BIND(prefix));
    while (query_next(rows))
        g_ptr_array_add(paths, g_strdup(query_text(rows, 0)));
    return paths;
}

bool record_has_outputs(Record *record, const char *family)
{
    return DB_RUN(record->db, "SELECT 1 FROM outputs WHERE family = ? LIMIT 1", BIND(family));
}

void record_set_stamp(Record *record, const char *family, const char *path, const char *stamp)
{
    DB_RUN(record->db, "REPLACE INTO outputs VALUES (?, ?, ?)", BIND(family), BIND(path),
           BIND(stamp));
}

void record_remove_stamp(Record *record, const char *family, const char *path)
{
    DB_RUN(record->db, "DELETE FROM outputs WHERE family = ? AND path = ?", BIND(family),
           BIND(path));
}
