#include "grader/intake/stored_reading.h"

#include "base/parallel.h"

#define KEPT_WARNING "submission.reading-kept"

static guint count_works(const Received *received)
{
    return received->submissions ? received->submissions->len : 1;
}

gint64 stored_reading_add(Db *db, gint64 file, const Received *received)
{
    g_autoptr(json_t) fault = received->fault ? message_to_json(received->fault) : NULL;
    g_autoptr(json_t) warnings = received->warnings->len > 0 ? json_array() : NULL;
    for (guint i = 0; i < received->warnings->len; i++)
        json_array_append_new(warnings, message_to_json(received->warnings->pdata[i]));
    guint count = count_works(received);
    DB_RUN(db,
           "UPDATE files SET reader = ?, encoding = ?, read_as = ?, fault = ?, for_a_person = ?,"
           " warnings = ?, works = ? WHERE id = ?",
           BIND(SUBMISSION_READER), BIND(received->encoding), BIND(received->read_as), BIND(fault),
           BIND(received->for_a_person), BIND(warnings), BIND(count), BIND(file));

    gint64 work = 0;
    for (guint i = 0; i < count; i++) {
        g_autoptr(json_t) body =
            received->submissions ? submission_to_json(received->submissions->pdata[i]) : NULL;
        work = DB_RUN(db,
                      "INSERT INTO works (file, position, submission) VALUES (?1, ?2, ?3)"
                      " ON CONFLICT DO UPDATE SET submission = ?3 RETURNING id",
                      BIND(file), BIND(i), BIND(body));
    }
    return work;
}

/* A file's only work is the same work however it is read. One of many is known by its row, or else
 * by its author. */
static bool is_same_work(const Submission *old, bool was_alone, const Received *received,
                         guint position)
{
    guint count = count_works(received);
    if (was_alone && count == 1)
        return true;
    if (!old || !received->submissions || position >= count)
        return false;
    const Submission *new = received->submissions->pdata[position];
    if (!old->place || !new->place)
        return old->name && g_strcmp0(old->name, new->name) == 0;
    g_autoptr(json_t) old_place = message_to_json(old->place);
    g_autoptr(json_t) new_place = message_to_json(new->place);
    return json_equal(old_place, new_place);
}

static bool finds_answers(const Received *received)
{
    for (guint i = 0; received->submissions && i < received->submissions->len; i++)
        if (submission_has_answers(received->submissions->pdata[i]))
            return true;
    return false;
}

/* Why the stored reading is the better one; or NULL. */
static Message *find_objection(Db *db, gint64 file, const Received *received)
{
    g_autoptr(Query) row = DB_QUERY(db,
                                    "SELECT works.id, position, submission, files.works = 1,"
                                    " works.id IN (SELECT work FROM decisions WHERE NOT undone)"
                                    " FROM works JOIN files ON files.id = file"
                                    " WHERE file = ? AND position < files.works",
                                    BIND(file));
    bool has_answers = finds_answers(received);
    while (query_next(row)) {
        g_autoptr(json_t) json = query_json(row, 2);
        g_autoptr(Submission) old = submission_from_json(json);
        if (old && received->fault)
            return message_copy(received->fault);
        if (old && submission_has_answers(old) && !has_answers)
            return MESSAGE("submission.kept-answers");
        bool is_decided = query_integer(row, 4);
        if (is_decided &&
            !is_same_work(old, query_integer(row, 3), received, (guint)query_integer(row, 1)))
            return MESSAGE("submission.kept-decision", ARG("work", query_integer(row, 0)));
    }
    return NULL;
}

static void keep_reading(Db *db, gint64 file, const Message *objection)
{
    g_autoptr(Query) row = DB_QUERY(db, "SELECT warnings FROM files WHERE id = ?", BIND(file));
    g_autoptr(json_t) earlier = query_next(row) ? query_json(row, 0) : NULL;
    g_autoptr(json_t) warnings = json_array();
    for (size_t i = 0; i < json_array_size(earlier); i++)
        if (g_strcmp0(json_get_text(json_array_get(earlier, i), "key"), KEPT_WARNING) != 0)
            json_array_append(warnings, json_array_get(earlier, i));
    g_autoptr(Message) warning = MESSAGE(KEPT_WARNING, ARG("cause", objection));
    json_array_append_new(warnings, message_to_json(warning));
    DB_RUN(db, "UPDATE files SET warnings = ? WHERE id = ?", BIND(warnings), BIND(file));
}

bool stored_reading_replace(Db *db, gint64 file, const Received *received)
{
    g_autoptr(Message) objection = find_objection(db, file, received);
    if (objection)
        keep_reading(db, file, objection);
    else
        stored_reading_add(db, file, received);
    return !objection;
}

typedef struct {
    Db *db;
    gint64 file;
    char *asked; /* the encoding, or NULL */
    Received *received;
} Stale;

static void stale_clear(void *data)
{
    Stale *stale = data;
    g_free(stale->asked);
    received_free(stale->received);
}

static bool read_stale(guint index, void *data, GError **error G_GNUC_UNUSED)
{
    Stale *stale = &g_array_index((GArray *)data, Stale, index);
    g_autoptr(Query) row = DB_QUERY(stale->db,
                                    "SELECT name, bytes, encoding, coalesce(read_as, encoding)"
                                    " FROM files JOIN contents USING (digest) WHERE id = ?",
                                    BIND(stale->file));
    if (!query_next(row))
        return true;
    g_autofree char *name = g_strdup(query_text(row, 0));
    g_autoptr(GBytes) bytes = query_bytes(row, 1);
    stale->asked = g_strdup(query_text(row, 2));
    g_autofree char *encoding = g_strdup(query_text(row, 3));
    g_clear_pointer(&row, query_free);

    stale->received = received_read(&(InputFile){name, bytes}, encoding);
    stale->received->encoding = stale->asked;
    g_clear_pointer(&stale->received->bytes, g_bytes_unref); /* a class's may not fit in memory */
    return true;
}

/* Answers typed into the web form came in no file: their bytes are their reading. */
static GArray *list_stale(Db *db)
{
    GArray *all = g_array_new(FALSE, FALSE, sizeof(Stale));
    g_array_set_clear_func(all, stale_clear);
    g_autoptr(Query) row =
        DB_QUERY(db,
                 "SELECT id FROM files JOIN contents USING (digest) WHERE reader < ?"
                 " AND NOT EXISTS (SELECT 1 FROM works WHERE file = files.id"
                 "  AND sender IS NOT NULL AND CAST(submission AS BLOB) = bytes) ORDER BY id",
                 BIND(SUBMISSION_READER));
    while (query_next(row))
        g_array_append_val(all, ((Stale){db, query_integer(row, 0)}));
    return all;
}

GHashTable *stored_readings_refresh(Db *db)
{
    GHashTable *replaced = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(GArray) all = list_stale(db);
    parallel_for(all->len, read_stale, all, wording_title("grade.reading"), NULL);
    for (guint i = 0; i < all->len; i++) {
        const Stale *stale = &g_array_index(all, Stale, i);
        if (stale->received && stored_reading_replace(db, stale->file, stale->received))
            g_hash_table_add(replaced, g_memdup2(&stale->file, sizeof stale->file));
    }
    DB_RUN(db, "UPDATE files SET reader = ?1 WHERE reader < ?1", BIND(SUBMISSION_READER));
    return replaced;
}
