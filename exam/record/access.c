#include "exam/record/access.h"

void record_set_token(Record *record, gint64 student, GBytes *token)
{
    DB_RUN(record->db,
           "INSERT INTO links VALUES (?1, lower(hex(?2)))"
           " ON CONFLICT (student) DO UPDATE SET token = excluded.token",
           BIND(student), BIND(token));
}

char *record_token(Record *record, gint64 student)
{
    g_autoptr(Query) row =
        DB_QUERY(record->db, "SELECT token FROM links WHERE student = ?", BIND(student));
    return query_next(row) ? g_strdup(query_text(row, 0)) : NULL;
}

gint64 record_token_owner(Record *record, const char *token)
{
    return DB_RUN(record->db,
                  "SELECT student FROM links JOIN students ON number = student"
                  " WHERE token = ? AND NOT withdrawn",
                  BIND(token));
}

void record_set_extension(Record *record, gint64 student, gint64 deadline)
{
    DB_RUN(record->db, "REPLACE INTO extensions VALUES (?, ?)", BIND(student), BIND(deadline));
}

bool record_remove_extension(Record *record, gint64 student)
{
    return DB_RUN(record->db, "DELETE FROM extensions WHERE student = ? RETURNING 1",
                  BIND(student));
}

gint64 record_extension(Record *record, gint64 student)
{
    return DB_RUN(record->db, "SELECT deadline FROM extensions WHERE student = ?", BIND(student));
}

gint64 record_latest_extension(Record *record)
{
    return DB_RUN(record->db, "SELECT max(deadline) FROM extensions"
                              " JOIN students ON number = student WHERE NOT withdrawn");
}

bool record_use_check(Record *record, gint64 student, int limit, gint64 time)
{
    return record_checks_used(record, student) < limit &&
           DB_RUN(record->db, "INSERT INTO checks VALUES (?, ?) RETURNING 1", BIND(student),
                  BIND(time));
}

int record_checks_used(Record *record, gint64 student)
{
    return (int)DB_RUN(record->db, "SELECT count(*) FROM checks WHERE student = ?", BIND(student));
}
