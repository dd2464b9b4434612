#include "exam/record/db.h"

#include <errno.h>
#include <sqlite3.h>

#include "base/error.h"
#include "base/record_file.h"

enum { BUSY_TIMEOUT_MS = 120 * 1000 };

struct Db {
    char *path;
    sqlite3 *sqlite;
    RecordFile *file;
    GRecMutex lock;
    GHashTable *statements; /* by the address of their SQL; one that is in use is taken out */
    Message *failure;
    bool detached;
    GThread *syncing; /* see db_sync_ahead() */
};

struct Query {
    Db *db;
    const char *sql;
    sqlite3_stmt *statement;
};

/* A failed write may leave its cause with the file alone. */
static int last_errno(sqlite3 *sqlite)
{
    int number = sqlite3_system_errno(sqlite);
    if (number == 0)
        sqlite3_file_control(sqlite, "main", SQLITE_FCNTL_LAST_ERRNO, &number);
    return number;
}

static Message *describe_failure(sqlite3 *sqlite, int status)
{
    switch (status & 0xff) {
    case SQLITE_FULL:
        return MESSAGE("system.disk-full");
    case SQLITE_READONLY:
    case SQLITE_PERM:
        return MESSAGE("system.not-allowed");
    case SQLITE_BUSY:
        return MESSAGE("record.busy");
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
        return MESSAGE("record.damaged");
    case SQLITE_CANTOPEN:
    case SQLITE_IOERR:
        return error_from_errno(last_errno(sqlite) ?: EIO);
    default:
        return MESSAGE("system.verbatim", ARG("text", sqlite3_errmsg(sqlite)));
    }
}

static void note_status(Db *db, int status)
{
    if (status != SQLITE_OK && status != SQLITE_ROW && status != SQLITE_DONE && !db->failure)
        db->failure = describe_failure(db->sqlite, status);
}

static void statement_free(void *statement)
{
    sqlite3_finalize(statement);
}

Db *db_open(const char *path, bool create, GError **error)
{
    /* Counting its memory costs SQLite a lock for each block. */
    static gsize configured;
    if (g_once_init_enter(&configured)) {
        sqlite3_config(SQLITE_CONFIG_MEMSTATUS, false);
        g_once_init_leave(&configured, true);
    }

    g_autoptr(Db) db = g_new0(Db, 1);
    db->path = g_strdup(path);
    db->statements = g_hash_table_new_full(NULL, NULL, NULL, statement_free);
    g_rec_mutex_init(&db->lock);

    /* SQLite would take a relative path that starts with "file:" for an address. */
    g_autofree char *plain = g_strconcat(g_path_is_absolute(path) ? "" : "./", path, NULL);
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (create ? SQLITE_OPEN_CREATE : 0);
    note_status(db, sqlite3_open_v2(plain, &db->sqlite, flags, NULL));
    if (!db_check(db, error))
        return NULL;
    db->file = record_file_hold(sqlite3_db_filename(db->sqlite, "main"));
    sqlite3_busy_timeout(db->sqlite, BUSY_TIMEOUT_MS);
    /* The journal stays a rollback one, not WAL: at rest the one file is the whole record, and it
     * can be read in a folder that cannot be written to. A page takes several tasks' rows. */
    db_script(db, "PRAGMA page_size = 8192; PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY;"
                  "PRAGMA cache_size = -16384; PRAGMA synchronous = EXTRA");
    return db_check(db, error) ? g_steal_pointer(&db) : NULL;
}

/* The system tells of a failed write only once, so the commit's own sync would not. */
static void finish_syncing(Db *db)
{
    int number = db->syncing ? GPOINTER_TO_INT(g_thread_join(g_steal_pointer(&db->syncing))) : 0;
    if (number != 0 && !db->failure)
        db->failure = error_from_errno(number);
}

void db_close(Db *db)
{
    if (!db)
        return;
    finish_syncing(db);
    g_hash_table_unref(db->statements);
    sqlite3_close(db->sqlite);
    record_file_release(db->file);
    g_rec_mutex_clear(&db->lock);
    message_free(db->failure);
    g_free(db->path);
    g_free(db);
}

/* Holds the database to this thread until the end of the block. */
#define HOLD(db) G_GNUC_UNUSED g_autoptr(GRecMutexLocker) held = g_rec_mutex_locker_new(&(db)->lock)

bool db_check(Db *db, GError **error)
{
    HOLD(db);
    return !db->failure ||
           FAIL(error, "place.file", ARG("file", db->path), ARG("cause", db->failure));
}

void db_damaged(Db *db)
{
    HOLD(db);
    note_status(db, SQLITE_CORRUPT);
}

void db_script(Db *db, const char *sql)
{
    HOLD(db);
    if (!db->failure)
        note_status(db, sqlite3_exec(db->sqlite, sql, NULL, NULL, NULL));
}

void db_begin(Db *db)
{
    db_script(db, "BEGIN IMMEDIATE");
}

void db_rollback(Db *db)
{
    HOLD(db);
    g_clear_pointer(&db->failure, message_free);
    if (!sqlite3_get_autocommit(db->sqlite))
        db_script(db, "ROLLBACK");
}

/* Gives the errno of a failure. */
static void *sync_file(void *data)
{
    sqlite3_file *file = data;
    int status = file->pMethods->xSync(file, SQLITE_SYNC_NORMAL | SQLITE_SYNC_DATAONLY);
    return GINT_TO_POINTER(status == SQLITE_OK ? 0 : errno ?: EIO);
}

void db_sync_ahead(Db *db)
{
    HOLD(db);
    finish_syncing(db);
    if (!db->failure)
        note_status(db, sqlite3_db_cacheflush(db->sqlite));
    sqlite3_db_release_memory(db->sqlite);
    sqlite3_file *file = NULL;
    sqlite3_file_control(db->sqlite, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    if (file && file->pMethods)
        db->syncing = g_thread_try_new("sync", sync_file, file, NULL);
}

bool db_commit(Db *db, GError **error)
{
    finish_syncing(db);
    db_script(db, "COMMIT");
    if (db_check(db, error))
        return true;
    db_rollback(db);
    return false;
}

/* In one step, since a copy made in several starts again whenever another process writes. */
static int copy_pages(sqlite3 *from, sqlite3 *to)
{
    sqlite3_backup *backup = sqlite3_backup_init(to, "main", from, "main");
    if (!backup)
        return sqlite3_errcode(to);
    int stepped = sqlite3_backup_step(backup, -1);
    int finished = sqlite3_backup_finish(backup);
    return stepped == SQLITE_DONE ? finished : stepped;
}

static bool is_sound(Db *db)
{
    g_autoptr(Query) verdict = DB_QUERY(db, "PRAGMA integrity_check");
    return query_next(verdict) && g_str_equal(query_text(verdict, 0), "ok");
}

bool db_back_up(Db *db, const char *path, GError **error)
{
    HOLD(db);
    g_autoptr(Db) copy = db_open(path, true, error);
    if (!copy)
        return false;
    note_status(copy, copy_pages(db->sqlite, copy->sqlite));
    if (!db_check(copy, error))
        return false;
    if (!is_sound(copy))
        db_damaged(db);
    return db_check(db, error);
}

void db_detach(Db *db)
{
    HOLD(db);
    sqlite3 *file = db->sqlite;
    g_hash_table_remove_all(db->statements);
    note_status(db, sqlite3_open("", &db->sqlite));
    if (!db->failure)
        note_status(db, copy_pages(file, db->sqlite));
    sqlite3_close(file);
    db->detached = true;
}

gint64 db_changes(Db *db)
{
    HOLD(db);
    return sqlite3_total_changes(db->sqlite);
}

gint64 db_last_rowid(Db *db)
{
    HOLD(db);
    return db->failure ? 0 : sqlite3_last_insert_rowid(db->sqlite);
}

gint64 db_version(Db *db)
{
    HOLD(db);
    int has_moved = false;
    sqlite3_file_control(db->sqlite, "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
    return db->detached || has_moved ? 0 : DB_RUN(db, "PRAGMA data_version");
}

Bind bind_integer(gint64 integer)
{
    return (Bind){BIND_INTEGER, .integer = integer};
}

Bind bind_real(double real)
{
    return (Bind){BIND_REAL, .real = real};
}

Bind bind_text(const char *text)
{
    return (Bind){BIND_TEXT, .pointer = text};
}

Bind bind_bytes(GBytes *bytes)
{
    return (Bind){BIND_BYTES, .pointer = bytes};
}

Bind bind_json(const json_t *json)
{
    return (Bind){BIND_JSON, .pointer = json};
}

static int bind_value(sqlite3_stmt *statement, int place, const Bind *bind,
                      sqlite3_destructor_type lifetime)
{
    if (bind->type == BIND_INTEGER)
        return sqlite3_bind_int64(statement, place, bind->integer);
    if (bind->type == BIND_REAL)
        return sqlite3_bind_double(statement, place, bind->real);
    if (!bind->pointer)
        return sqlite3_bind_null(statement, place);
    if (bind->type == BIND_TEXT)
        return sqlite3_bind_text(statement, place, bind->pointer, -1, lifetime);
    if (bind->type == BIND_JSON)
        return sqlite3_bind_text(statement, place, json_print(bind->pointer), -1, g_free);

    gsize size;
    const void *data = g_bytes_get_data((GBytes *)bind->pointer, &size);
    return sqlite3_bind_blob64(statement, place, size > 0 ? data : "", size, lifetime);
}

static Query *start_query(Db *db, const char *sql, const Bind *binds,
                          sqlite3_destructor_type lifetime)
{
    g_rec_mutex_lock(&db->lock);
    Query *query = g_new(Query, 1);
    *query = (Query){db, sql};
    if (db->failure)
        return query;

    if (!g_hash_table_steal_extended(db->statements, sql, NULL, (void **)&query->statement))
        note_status(db, sqlite3_prepare_v2(db->sqlite, sql, -1, &query->statement, NULL));
    for (int i = 0; !db->failure && binds[i].type != BIND_END; i++)
        note_status(db, bind_value(query->statement, i + 1, &binds[i], lifetime));
    return query;
}

/* The query may outlive what is bound, so SQLite copies that. */
Query *db_query(Db *db, const char *sql, const Bind *binds)
{
    return start_query(db, sql, binds, SQLITE_TRANSIENT);
}

void query_free(Query *query)
{
    Db *db = query->db;
    if (query->statement) {
        note_status(db, sqlite3_reset(query->statement));
        sqlite3_clear_bindings(query->statement);
        g_hash_table_replace(db->statements, (void *)query->sql, query->statement);
    }
    g_free(query);
    g_rec_mutex_unlock(&db->lock);
}

bool query_next(Query *query)
{
    if (query->db->failure)
        return false;
    int status = sqlite3_step(query->statement);
    note_status(query->db, status);
    return status == SQLITE_ROW;
}

gint64 query_integer(Query *query, int column)
{
    return sqlite3_column_int64(query->statement, column);
}

double query_real(Query *query, int column)
{
    return sqlite3_column_double(query->statement, column);
}

const char *query_text(Query *query, int column)
{
    return (const char *)sqlite3_column_text(query->statement, column);
}

GBytes *query_bytes(Query *query, int column)
{
    const void *data = sqlite3_column_blob(query->statement, column);
    return g_bytes_new(data, sqlite3_column_bytes(query->statement, column));
}

json_t *query_json(Query *query, int column)
{
    const char *text = query_text(query, column);
    json_t *json = text ? json_loads(text, JSON_DECODE_ANY, NULL) : NULL;
    if (text && !json)
        db_damaged(query->db);
    return json;
}

GPtrArray *query_all_texts(Query *taken)
{
    g_autoptr(Query) rows = taken;
    GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);
    while (query_next(rows))
        g_ptr_array_add(texts, g_strdup(query_text(rows, 0)));
    return texts;
}

GArray *query_all_integers(Query *taken)
{
    g_autoptr(Query) rows = taken;
    GArray *integers = g_array_new(FALSE, FALSE, sizeof(gint64));
    while (query_next(rows))
        g_array_append_vals(integers, &(gint64){query_integer(rows, 0)}, 1);
    return integers;
}

gint64 db_run(Db *db, const char *sql, const Bind *binds)
{
    g_autoptr(Query) query = start_query(db, sql, binds, SQLITE_STATIC);
    return query_next(query) ? query_integer(query, 0) : 0;
}

static sqlite3_blob *open_blob(Db *db, BlobPlace place, bool to_write)
{
    sqlite3_blob *blob = NULL;
    if (!db->failure)
        note_status(db, sqlite3_blob_open(db->sqlite, "main", place.table, place.column,
                                          place.rowid, to_write, &blob));
    return blob;
}

void db_write_blob(Db *db, BlobPlace place, GBytes *bytes)
{
    HOLD(db);
    sqlite3_blob *blob = open_blob(db, place, true);
    if (!blob)
        return;
    gsize size;
    const void *data = g_bytes_get_data(bytes, &size);
    note_status(db, sqlite3_blob_write(blob, data, (int)size, 0));
    note_status(db, sqlite3_blob_close(blob));
}

GBytes *db_read_blob(Db *db, BlobPlace place)
{
    HOLD(db);
    sqlite3_blob *blob = open_blob(db, place, false);
    if (!blob)
        return NULL;
    int size = sqlite3_blob_bytes(blob);
    g_autofree void *data = g_malloc(size);
    note_status(db, sqlite3_blob_read(blob, data, size, 0));
    note_status(db, sqlite3_blob_close(blob));
    return db->failure ? NULL : g_bytes_new_take(g_steal_pointer(&data), size);
}
