#include "exam/record/files.h"

static void add_content(Record *record, const char *digest, GBytes *bytes)
{
    gint64 row =
        DB_RUN(record->db, "INSERT OR IGNORE INTO contents VALUES (?, zeroblob(?)) RETURNING rowid",
               BIND(digest), BIND(g_bytes_get_size(bytes)));
    if (row)
        db_write_blob(record->db, (BlobPlace){"contents", "bytes", row}, bytes);
}

gint64 record_add_file(Record *record, const NewFile *file)
{
    if (file->bytes)
        add_content(record, file->digest, file->bytes);
    DB_RUN(record->db,
           "INSERT INTO files (name, path, digest, batch, sender, received, modified)"
           " VALUES (?, ?, ?, ?, nullif(?, 0), ?, ?)",
           BIND(file->name), BIND(file->path), BIND(file->digest), BIND(file->batch),
           BIND(file->sender), BIND(file->received), BIND(file->modified));
    return db_last_rowid(record->db);
}

gint64 record_next_batch(Record *record)
{
    return DB_RUN(record->db, "SELECT max(batch) FROM files") + 1;
}

gint64 record_find_file(Record *record, const char *path, const char *digest, const char *encoding,
                        bool *is_read_so)
{
    g_autoptr(Query) row = DB_QUERY(record->db,
                                    "SELECT id, ?3 IS NULL OR encoding IS ?3 FROM files"
                                    " WHERE path = ?1 AND digest = ?2 ORDER BY id DESC",
                                    BIND(path), BIND(digest), BIND(encoding));
    gint64 file = query_next(row) ? query_integer(row, 0) : 0;
    *is_read_so = file && query_integer(row, 1);
    return file;
}

void record_note_file_return(Record *record, gint64 file, gint64 batch, gint64 modified)
{
    DB_RUN(record->db,
           "UPDATE files SET batch = ?1, modified = ?2 WHERE id = ?3 AND EXISTS"
           " (SELECT 1 FROM files AS other WHERE other.path = files.path"
           "  AND other.batch > files.batch AND other.modified <= ?2)",
           BIND(batch), BIND(modified), BIND(file));
}

GPtrArray *record_file_digests(Record *record)
{
    return query_all_texts(DB_QUERY(record->db, "SELECT digest FROM files WHERE digest != ''"));
}

GArray *record_files_without_works(Record *record)
{
    return query_all_integers(
        DB_QUERY(record->db, "SELECT id FROM files WHERE works = 0 ORDER BY id"));
}

gint64 record_file_batch(Record *record, gint64 file)
{
    return DB_RUN(record->db, "SELECT batch FROM files WHERE id = ?", BIND(file));
}

void record_set_file_outcome(Record *record, gint64 file, const FileOutcome *outcome)
{
    g_autoptr(json_t) fault = outcome->fault ? message_to_json(outcome->fault) : NULL;
    g_autoptr(json_t) warnings = outcome->warnings->len > 0 ? json_array() : NULL;
    for (guint i = 0; i < outcome->warnings->len; i++)
        json_array_append_new(warnings, message_to_json(outcome->warnings->pdata[i]));
    DB_RUN(record->db,
           "UPDATE files SET reader = ?, encoding = ?, read_as = ?, fault = ?, for_a_person = ?,"
           " warnings = ?, works = ? WHERE id = ?",
           BIND(outcome->reader), BIND(outcome->encoding), BIND(outcome->read_as), BIND(fault),
           BIND(outcome->for_a_person), BIND(warnings), BIND(outcome->works), BIND(file));
}

void record_warn_of_file(Record *record, gint64 file, const Message *warning)
{
    g_autoptr(Query) row =
        DB_QUERY(record->db, "SELECT warnings FROM files WHERE id = ?", BIND(file));
    g_autoptr(json_t) earlier = query_next(row) ? query_json(row, 0) : NULL;
    g_autoptr(json_t) warnings = json_array();
    for (size_t i = 0; i < json_array_size(earlier); i++)
        if (g_strcmp0(json_get_text(json_array_get(earlier, i), "key"), warning->key) != 0)
            json_array_append(warnings, json_array_get(earlier, i));
    json_array_append_new(warnings, message_to_json(warning));
    DB_RUN(record->db, "UPDATE files SET warnings = ? WHERE id = ?", BIND(warnings), BIND(file));
}

GArray *record_files_read_before(Record *record, int reader)
{
    return query_all_integers(
        DB_QUERY(record->db,
                 "SELECT id FROM files JOIN contents USING (digest) WHERE reader < ?"
                 " AND files.works > 0"
                 " AND NOT EXISTS (SELECT 1 FROM works WHERE file = files.id"
                 "  AND sender IS NOT NULL AND CAST(submission AS BLOB) = bytes) ORDER BY id",
                 BIND(reader)));
}

void record_note_all_read_by(Record *record, int reader)
{
    DB_RUN(record->db, "UPDATE files SET reader = ?1 WHERE reader < ?1", BIND(reader));
}

StoredFile record_file(Record *record, gint64 file)
{
    g_autoptr(Query) row =
        DB_QUERY(record->db,
                 "SELECT name, contents.rowid, encoding, coalesce(read_as, encoding)"
                 " FROM files JOIN contents USING (digest) WHERE id = ?",
                 BIND(file));
    gint64 content = query_next(row) ? query_integer(row, 1) : 0;
    GBytes *bytes =
        content ? db_read_blob(record->db, (BlobPlace){"contents", "bytes", content}) : NULL;
    if (!bytes)
        return (StoredFile){0};
    return (StoredFile){
        .name = g_strdup(query_text(row, 0)),
        .bytes = bytes,
        .encoding = g_strdup(query_text(row, 2)),
        .read_as = g_strdup(query_text(row, 3)),
    };
}

void stored_file_clear(StoredFile *file)
{
    g_free(file->name);
    g_bytes_unref(file->bytes);
    g_free(file->encoding);
    g_free(file->read_as);
}
