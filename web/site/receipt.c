#include "web/site/receipt.h"

#define OF_STUDENT " FROM files JOIN works ON file = files.id WHERE sender = ?1"

static void receipt_clear(void *data)
{
    Receipt *receipt = data;
    g_free(receipt->name);
    g_free(receipt->digest);
    submission_free(receipt->submission);
}

GArray *receipts_load(Record *record, gint64 student)
{
    GArray *receipts = g_array_new(FALSE, FALSE, sizeof(Receipt));
    g_array_set_clear_func(receipts, receipt_clear);
    g_autoptr(Query) row = DB_QUERY(record->db,
                                    "SELECT works.id, received, name, digest, submission" OF_STUDENT
                                    " ORDER BY works.id DESC",
                                    BIND(student));
    while (query_next(row)) {
        g_autoptr(json_t) json = query_json(row, 4);
        Receipt receipt = {query_integer(row, 0), query_integer(row, 1),
                           g_strdup(query_text(row, 2)), g_strdup(query_text(row, 3)),
                           submission_from_json(json)};
        g_array_append_val(receipts, receipt);
    }
    return receipts;
}

gint64 receipt_issue(Record *record, gint64 student, const Received *received, gint64 time)
{
    gint64 repeated = DB_RUN(
        record->db, "SELECT iif(digest = ?2, works.id, 0)" OF_STUDENT " ORDER BY works.id DESC",
        BIND(student), BIND(received->digest));
    if (repeated || DB_RUN(record->db, "SELECT count(*)" OF_STUDENT, BIND(student)) >= RECEIPTS_MAX)
        return repeated;
    return intake_hand_in(record, student, received, time);
}
