#include "exam/record/marks.h"

#define SELECT_RESULT "SELECT result FROM marks WHERE student = ?"

void record_set_last_result(Record *record, gint64 student, const json_t *result)
{
    DB_RUN(record->db, "REPLACE INTO marks VALUES (?, ?)", BIND(student), BIND(result));
}

json_t *record_last_result(Record *record, gint64 student)
{
    g_autoptr(Query) row = DB_QUERY(record->db, SELECT_RESULT, BIND(student));
    return query_next(row) ? query_json(row, 0) : NULL;
}

char *record_last_result_text(Record *record, gint64 student)
{
    g_autoptr(Query) row = DB_QUERY(record->db, SELECT_RESULT, BIND(student));
    return query_next(row) ? g_strdup(query_text(row, 0)) : NULL;
}
