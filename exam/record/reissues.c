#include "exam/record/reissues.h"

#include "base/array.h"
#include "document/doc_store.h"
#include "exam/record/paper_storing.h"
#include "exam/students/student_key.h"

struct Replacements {
    GHashTable *by_code; /* owns them */
    GHashTable *by_old;
};

static gint64 now(void)
{
    return g_get_real_time() / G_USEC_PER_SEC;
}

void record_reword(Record *record, const char *code, const Doc *was, const Paper *paper)
{
    g_autofree char *text = doc_store(was);
    DB_RUN(record->db, "INSERT INTO former_wordings (paper, until, text) VALUES (?, ?, ?)",
           BIND(code), BIND(now()), BIND(text));
    record_overwrite_paper(record, paper);
}

/* A label starts with its task's number, which is all that CAST reads of it. */
static void carry_decisions(Record *record, const char *old, const char *code, const json_t *tasks)
{
    g_autoptr(GArray) numbers = query_all_integers(
        DB_QUERY(record->db,
                 "SELECT id FROM decisions WHERE paper = ? AND work IS NULL AND NOT undone"
                 " AND CAST(label AS INTEGER) NOT IN (SELECT value FROM json_each(?)) ORDER BY id",
                 BIND(old), BIND(tasks)));
    ARRAY_FOREACH (const gint64, number, numbers) {
        gint64 copy = DB_RUN(
            record->db,
            "INSERT INTO decisions (kind, paper, label, text, share, reason, last_work, message)"
            " SELECT kind, ?, label, text, share, reason, last_work, message FROM decisions"
            " WHERE id = ? RETURNING id",
            BIND(code), BIND(*number));
        g_autoptr(Message) what =
            MESSAGE("reissue.carried", ARG("number", *number), ARG("code", code));
        g_autoptr(Message) entry =
            MESSAGE("decision.made", ARG("number", copy), ARG("what", what), ARG("reason", ""));
        record_log(record, 0, code, entry);
    }
}

void record_replace_paper(Record *record, const char *old, const char *code, const json_t *tasks)
{
    Db *db = record->db;
    DB_RUN(db,
           "INSERT INTO replacements VALUES (?, ?, ?, (SELECT ifnull(max(id), 0) FROM works), ?)",
           BIND(old), BIND(code), BIND(now()), BIND(tasks));
    DB_RUN(db,
           "UPDATE papers SET place = (SELECT ifnull(place, id) FROM papers WHERE code = ?1)"
           " WHERE code = ?2",
           BIND(old), BIND(code));
    DB_RUN(db, "UPDATE students SET paper = ?2 WHERE paper = ?1", BIND(old), BIND(code));
    carry_decisions(record, old, code, tasks);
}

char *record_current_code(Record *record, const char *code)
{
    g_autoptr(GPtrArray) next = query_all_texts(
        DB_QUERY(record->db, "SELECT code FROM replacements WHERE old = ?", BIND(code)));
    return next->len > 0 ? record_current_code(record, next->pdata[0]) : g_strdup(code);
}

gint64 record_wording_revision(Record *record, const char *code)
{
    return DB_RUN(record->db, "SELECT max(id) FROM former_wordings WHERE paper = ?", BIND(code));
}

static void former_wording_clear(void *data)
{
    doc_free(((FormerWording *)data)->text);
}

GArray *record_former_wordings(Record *record, const char *code)
{
    GArray *wordings = ARRAY_NEW(FormerWording, former_wording_clear);
    g_autoptr(Query) rows =
        DB_QUERY(record->db, "SELECT until, text FROM former_wordings WHERE paper = ? ORDER BY id",
                 BIND(code));
    while (query_next(rows)) {
        FormerWording wording = {query_integer(rows, 0),
                                 record_restore_doc(record, query_text(rows, 1))};
        if (wording.text)
            g_array_append_val(wordings, wording);
        else
            db_damaged(record->db);
    }
    return wordings;
}

static void replacement_free(void *data)
{
    Replacement *replacement = data;
    g_free(replacement->old);
    g_free(replacement->code);
    json_decref(replacement->tasks);
    g_free(replacement);
}

static Replacements *replacements_from(Query *taken)
{
    g_autoptr(Query) rows = taken;
    Replacements *replacements = g_new(Replacements, 1);
    *replacements =
        (Replacements){g_hash_table_new_full(g_str_hash, g_str_equal, NULL, replacement_free),
                       g_hash_table_new(g_str_hash, g_str_equal)};
    while (query_next(rows)) {
        Replacement *each = g_new(Replacement, 1);
        *each = (Replacement){.old = g_strdup(query_text(rows, 0)),
                              .code = g_strdup(query_text(rows, 1)),
                              .time = query_integer(rows, 2),
                              .last_work = query_integer(rows, 3),
                              .tasks = query_json(rows, 4)};
        g_hash_table_insert(replacements->by_code, each->code, each);
        g_hash_table_insert(replacements->by_old, each->old, each);
    }
    return replacements;
}

Replacements *replacements_load(Record *record)
{
    return replacements_from(DB_QUERY(record->db, "SELECT * FROM replacements"));
}

Replacements *replacements_load_for(Record *record, const char *code)
{
    return replacements_from(
        DB_QUERY(record->db,
                 "WITH RECURSIVE chain AS (SELECT * FROM replacements WHERE code = ? UNION"
                 " SELECT replacements.* FROM replacements, chain"
                 " WHERE replacements.code = chain.old) SELECT * FROM chain",
                 BIND(code)));
}

void replacements_free(Replacements *replacements)
{
    if (!replacements)
        return;
    g_hash_table_unref(replacements->by_old);
    g_hash_table_unref(replacements->by_code);
    g_free(replacements);
}

const Replacement *replacement_before(const Replacements *replacements, const char *code)
{
    return g_hash_table_lookup(replacements->by_code, code);
}

const Replacement *replacement_after(const Replacements *replacements, const char *code)
{
    return g_hash_table_lookup(replacements->by_old, code);
}

const char *replacements_last(const Replacements *replacements, const char *code)
{
    const Replacement *next = replacement_after(replacements, code);
    return next ? replacements_last(replacements, next->code) : code;
}

static bool is_typed_as(const char *code, const char *stated)
{
    g_autofree char *wanted = student_typed_key(code, TRAIT_PAPER);
    g_autofree char *typed = student_typed_key(stated, TRAIT_PAPER);
    return g_str_equal(wanted, typed);
}

const char *replacements_find(const Replacements *replacements, const char *current,
                              const char *stated)
{
    if (!stated)
        return NULL;
    REPLACEMENTS_FOREACH (each, replacements, current)
        if (is_typed_as(each->old, stated))
            return each->old;
    return is_typed_as(current, stated) ? current : NULL;
}

const char *replacements_at(const Replacements *replacements, const char *current, gint64 work,
                            gint64 written)
{
    const char *code = current;
    REPLACEMENTS_FOREACH (each, replacements, current)
        if (work <= each->last_work || (written && written < each->time))
            code = each->old;
    return code;
}
