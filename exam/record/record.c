#include "exam/record/record.h"

#include <unistd.h>

#include "base/error.h"
#include "exam/record/schema.h"

static bool is_writable(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path); /* for the journal */
    return access(path, W_OK) == 0 && access(folder, W_OK) == 0;
}

static bool prepare_to_write(Db *db, const char *path, GError **error)
{
    bool is_outdated = !schema_is_current(db) && DB_RUN(db, "PRAGMA user_version") > 0;
    if (is_outdated && !is_writable(path)) {
        db_detach(db); /* a foreign or a later file is still named as such */
        return schema_update(db, path, error) &&
               FAIL(error, "record.older-format", ARG("file", path));
    }
    db_begin(db);
    return schema_update(db, path, error);
}

/* A record that cannot be upgraded where it lies is read through an upgraded copy. */
static bool prepare_to_read(Db *db, const char *path, GError **error)
{
    if (schema_is_current(db))
        return true;
    if (DB_RUN(db, "SELECT count(*) FROM sqlite_master") == 0)
        return db_check(db, error) && FAIL(error, "record.empty", ARG("file", path));

    bool in_place = is_writable(path);
    if (!in_place)
        db_detach(db);
    db_begin(db);
    if (!schema_update(db, path, error) || !db_commit(db, error))
        return false;
    if (!in_place)
        db_script(db, "PRAGMA query_only = ON");
    return true;
}

Record *record_open(const char *path, bool writing, GError **error)
{
    g_autoptr(Db) db = db_open(path, writing, error);
    if (!db || !(writing ? prepare_to_write : prepare_to_read)(db, path, error))
        return NULL;

    Record *record = g_new(Record, 1);
    *record = (Record){g_steal_pointer(&db),
                       g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
                       g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)definition_unref)};
    return record;
}

void record_close(Record *record)
{
    if (!record)
        return;
    db_close(record->db);
    g_hash_table_unref(record->shared_questions);
    g_hash_table_unref(record->shared_definitions);
    g_free(record);
}

json_t *record_note(Record *record, const char *name)
{
    g_autoptr(Query) row =
        DB_QUERY(record->db, "SELECT value FROM notes WHERE name = ?", BIND(name));
    return query_next(row) ? query_json(row, 0) : NULL;
}

void record_set_note(Record *record, const char *name, const json_t *value)
{
    DB_RUN(record->db,
           "INSERT INTO notes VALUES (?1, ?2) ON CONFLICT DO UPDATE SET value = ?2"
           " WHERE value <> ?2",
           BIND(name), BIND(value));
}

gint64 record_intern(Record *record, const char *text)
{
    /* The digest only narrows the search; the texts themselves are compared. */
    gint64 digest = g_str_hash(text);
    gint64 id = DB_RUN(record->db, "SELECT id FROM texts WHERE digest = ? AND body = ?",
                       BIND(digest), BIND(text));
    return id ? id
              : DB_RUN(record->db, "INSERT INTO texts (digest, body) VALUES (?, ?) RETURNING id",
                       BIND(digest), BIND(text));
}

void record_log(Record *record, gint64 student, const char *paper, const Message *message)
{
    g_autoptr(json_t) json = message_to_json(message);
    DB_RUN(record->db,
           "INSERT INTO log (time, student, paper, message) VALUES (?, nullif(?, 0), ?, ?)",
           BIND(g_get_real_time() / G_USEC_PER_SEC), BIND(student), BIND(paper), BIND(json));
}

#define SELECT_STUDENTS                                                                            \
    "SELECT id, name, class, email, number, variant, paper, withdrawn FROM students "

static Student *student_from_row(Query *row)
{
    Student *student =
        student_new(query_text(row, 0), query_text(row, 1), query_text(row, 2), query_text(row, 3));
    student->number = query_integer(row, 4);
    student->variant = (int)query_integer(row, 5);
    g_free(student->paper);
    student->paper = g_strdup(query_text(row, 6));
    student->withdrawn = query_integer(row, 7);
    return student;
}

GPtrArray *record_students(Record *record)
{
    GPtrArray *students = student_list_new();
    g_autoptr(Query) rows = DB_QUERY(record->db, SELECT_STUDENTS "ORDER BY number");
    while (query_next(rows))
        g_ptr_array_add(students, student_from_row(rows));
    return students;
}

Student *record_student(Record *record, gint64 number)
{
    g_autoptr(Query) row = DB_QUERY(record->db, SELECT_STUDENTS "WHERE number = ?", BIND(number));
    return query_next(row) ? student_from_row(row) : NULL;
}

GHashTable *record_identities(Record *record)
{
    GHashTable *identities = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(Query) rows = DB_QUERY(record->db, "SELECT number, identity FROM students");
    while (query_next(rows))
        g_hash_table_insert(identities, GSIZE_TO_POINTER(query_integer(rows, 0)),
                            g_strdup(query_text(rows, 1)));
    return identities;
}

bool record_has_identity(Record *record, const char *identity)
{
    return DB_RUN(record->db, "SELECT 1 FROM students WHERE identity = ?", BIND(identity));
}

void record_add_student(Record *record, Student *student, const char *identity)
{
    DB_RUN(record->db,
           "INSERT INTO students (identity, id, name, class, email, variant, paper, withdrawn)"
           " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
           BIND(identity), BIND(student->id), BIND(student->name), BIND(student->group),
           BIND(student->email), BIND(student->variant), BIND(student->paper),
           BIND(student->withdrawn));
    student->number = db_last_rowid(record->db);
}

void record_update_student(Record *record, const Student *student)
{
    DB_RUN(record->db,
           "UPDATE students SET id = ?, name = ?, class = ?, email = ? WHERE number = ?",
           BIND(student->id), BIND(student->name), BIND(student->group), BIND(student->email),
           BIND(student->number));
}

void record_set_withdrawn(Record *record, Student *student, bool withdrawn)
{
    student->withdrawn = withdrawn;
    DB_RUN(record->db, "UPDATE students SET withdrawn = ? WHERE number = ?", BIND(withdrawn),
           BIND(student->number));
}
