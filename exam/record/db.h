/* SQLite with its bookkeeping out of sight.
 *
 * The first failure sticks: from then on every query is empty and nothing is written, so a caller
 * runs its statements without a check on each, and asks db_check() before it trusts what it has
 * read. db_commit() asks too. Threads may share a Db; each open Query holds it to itself.
 */
#pragma once

#include "base/json.h"
#include "base/message.h"

typedef struct Db Db;
typedef struct Query Query;

Db *db_open(const char *path, bool create, GError **error);
void db_close(Db *db); /* what was not committed is undone */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Db, db_close)

bool db_check(Db *db, GError **error);

/* Marks the database as failed because a row does not hold what it should. */
void db_damaged(Db *db);

/* Starts a transaction that writes, waiting while another process has one. */
void db_begin(Db *db);

/* Starts the disk on what a large transaction has changed so far, which leaves less for its commit
 * to wait for. From then on, readers wait for the commit. */
void db_sync_ahead(Db *db);

/* Once this succeeds, the changes are on the disk. Otherwise it is db_rollback(). */
bool db_commit(Db *db, GError **error);

/* Undoes the transaction, and forgets its failure. */
void db_rollback(Db *db);

/* Copies the database as it stands at one moment to a new file, and checks the copy. Writers in
 * other processes wait meanwhile. */
bool db_back_up(Db *db, const char *path, GError **error);

/* Goes on with a private copy, which disappears on closing. The file is no longer used. */
void db_detach(Db *db);

/* Rows changed since the database was opened. */
gint64 db_changes(Db *db);

/* Of the row that was inserted last; 0 after a failure. */
gint64 db_last_rowid(Db *db);

/* Changes whenever another connection has written; 0 once the file is replaced or detached. */
gint64 db_version(Db *db);

/* What follows is for exam/record/ alone, as scripts/check-sql sees to. */

/* A value for a "?". It borrows what it points to; a NULL pointer is SQL's NULL. */
typedef struct {
    enum { BIND_END, BIND_INTEGER, BIND_REAL, BIND_TEXT, BIND_BYTES, BIND_JSON } type;
    gint64 integer;
    double real;
    const void *pointer;
} Bind;

Bind bind_integer(gint64 integer);
Bind bind_real(double real);
Bind bind_text(const char *text);
Bind bind_bytes(GBytes *bytes);
Bind bind_json(const json_t *json);

/* clang-format off */
#define BIND(value)                                                                                \
    _Generic((value),                                                                              \
        char *: bind_text, const char *: bind_text,                                                \
        json_t *: bind_json, const json_t *: bind_json,                                            \
        GBytes *: bind_bytes,                                                                      \
        double: bind_real,                                                                         \
        default: bind_integer)(value)
/* clang-format on */
#define BINDS(...) ((const Bind[]){{0}, ##__VA_ARGS__, {0}} + 1)

/* `sql` is a literal: its prepared statement is kept. */
#define DB_QUERY(db, sql, ...) db_query(db, "" sql, BINDS(__VA_ARGS__))
Query *db_query(Db *db, const char *sql, const Bind *binds);
void query_free(Query *query);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Query, query_free)

/* Moves to the first row, then to each next one. */
bool query_next(Query *query);

gint64 query_integer(Query *query, int column);
double query_real(Query *query, int column);
const char *query_text(Query *query, int column); /* until the next row; NULL for NULL */
GBytes *query_bytes(Query *query, int column);    /* new */
json_t *query_json(Query *query, int column);     /* new; NULL for NULL */

/* The first column of every row, as strings or as gint64. Each frees the query. */
GPtrArray *query_all_texts(Query *taken);
GArray *query_all_integers(Query *taken);

/* Runs a statement. It gives the first column of its first row, as from COUNT or RETURNING, or 0.
 */
#define DB_RUN(db, sql, ...) db_run(db, "" sql, BINDS(__VA_ARGS__))
gint64 db_run(Db *db, const char *sql, const Bind *binds);

/* Runs several statements that take no values. */
void db_script(Db *db, const char *sql);

/* A large value, moved page by page. A statement would hold one or two more copies in memory. */
typedef struct {
    const char *table, *column;
    gint64 rowid;
} BlobPlace;

/* The place holds a zeroblob() of the same size. */
void db_write_blob(Db *db, BlobPlace place, GBytes *bytes);

GBytes *db_read_blob(Db *db, BlobPlace place); /* new; NULL on failure */
