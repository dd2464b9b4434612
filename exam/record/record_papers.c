/* The half of exam/record/record.h that lists and loads papers. */
#include "exam/record/record.h"

#include "base/error.h"
#include "document/doc_store.h"
#include "exam/record/reissues.h"

const char *record_purpose_name(PaperPurpose purpose)
{
    return purpose == PAPER_EXAM ? "exam" : "exported";
}

#define CURRENT_PAPERS                                                                             \
    " FROM papers WHERE purpose = ? AND code NOT IN (SELECT old FROM replacements) ORDER BY "      \
    "ifnull(place, id)"

GPtrArray *record_paper_codes(Record *record, PaperPurpose purpose)
{
    return query_all_texts(
        DB_QUERY(record->db, "SELECT code" CURRENT_PAPERS, BIND(record_purpose_name(purpose))));
}

GPtrArray *record_all_paper_codes(Record *record)
{
    return query_all_texts(DB_QUERY(record->db, "SELECT code FROM papers ORDER BY id"));
}

gint64 record_count_papers(Record *record)
{
    return DB_RUN(record->db, "SELECT count(*) FROM papers");
}

GPtrArray *record_list_papers(Record *record, PaperPurpose purpose)
{
    GPtrArray *papers = g_ptr_array_new_with_free_func((GDestroyNotify)paper_free);
    g_autoptr(Query) rows = DB_QUERY(record->db, "SELECT code, variant" CURRENT_PAPERS,
                                     BIND(record_purpose_name(purpose)));
    while (query_next(rows))
        g_ptr_array_add(papers,
                        paper_new(query_text(rows, 0), purpose, (int)query_integer(rows, 1)));
    return papers;
}

bool record_has_paper(Record *record, const char *code)
{
    return DB_RUN(record->db, "SELECT id FROM papers WHERE code = ?", BIND(code));
}

/* The caller's open query keeps other threads away from the cache. */
static GPtrArray *load_questions(Record *record, gint64 id)
{
    GPtrArray *questions = g_hash_table_lookup(record->shared_questions, GSIZE_TO_POINTER(id));
    if (questions)
        return g_ptr_array_ref(questions);

    g_autoptr(Query) row = DB_QUERY(record->db, "SELECT body FROM texts WHERE id = ?", BIND(id));
    g_autoptr(json_t) array = query_next(row) ? query_json(row, 0) : NULL;
    questions = g_ptr_array_new_with_free_func((GDestroyNotify)question_free);
    for (size_t i = 0; i < json_array_size(array); i++) {
        Question *question = answer_load_question(json_array_get(array, i));
        if (question)
            g_ptr_array_add(questions, question);
        else
            db_damaged(record->db);
    }
    g_hash_table_insert(record->shared_questions, GSIZE_TO_POINTER(id), questions);
    return g_ptr_array_ref(questions);
}

static Definition *load_definition(Record *record, gint64 id)
{
    Definition *definition = g_hash_table_lookup(record->shared_definitions, GSIZE_TO_POINTER(id));
    if (!definition) {
        g_autoptr(Query) row =
            DB_QUERY(record->db, "SELECT body FROM texts WHERE id = ?", BIND(id));
        definition = definition_new(query_next(row) ? query_text(row, 0) : "");
        g_hash_table_insert(record->shared_definitions, GSIZE_TO_POINTER(id), definition);
    }
    return definition_ref(definition);
}

/* Leaves in `texts` the heading and the instructions, then each task's statement and keys: they
 * are parsed after the database has been let go, which is what lets threads load side by side. */
static Paper *load_rows(Record *record, const char *code, PaperParts parts, GPtrArray *texts)
{
    g_autoptr(Query) row = DB_QUERY(record->db,
                                    "SELECT papers.id, purpose, variant, heading, body FROM papers"
                                    " JOIN texts ON texts.id = instructions WHERE code = ?",
                                    BIND(code));
    if (!query_next(row))
        return NULL;
    bool exported = g_str_equal(query_text(row, 1), record_purpose_name(PAPER_EXPORTED));
    Paper *paper =
        paper_new(code, exported ? PAPER_EXPORTED : PAPER_EXAM, (int)query_integer(row, 2));
    g_ptr_array_add(texts, parts & PAPER_TEXT ? g_strdup(query_text(row, 3)) : NULL);
    g_ptr_array_add(texts, parts & PAPER_TEXT ? g_strdup(query_text(row, 4)) : NULL);

    g_autoptr(Query) rows = DB_QUERY(record->db,
                                     "SELECT number, kind, params, questions, statement, keys,"
                                     " definition FROM tasks WHERE paper = ? ORDER BY number",
                                     BIND(query_integer(row, 0)));
    while (query_next(rows)) {
        Task *task = task_new((int)query_integer(rows, 0), query_text(rows, 1));
        task->params = g_strdup(query_text(rows, 2));
        if (query_integer(rows, 6))
            task->definition = load_definition(record, query_integer(rows, 6));
        task->questions = load_questions(record, query_integer(rows, 3));
        g_ptr_array_add(paper->tasks, task);
        g_ptr_array_add(texts, parts & PAPER_TEXT ? g_strdup(query_text(rows, 4)) : NULL);
        g_ptr_array_add(texts, parts & PAPER_KEYS ? g_strdup(query_text(rows, 5)) : NULL);
    }
    return paper;
}

static GBytes *find_picture(const char *digest, void *record)
{
    g_autoptr(Query) row = DB_QUERY(((Record *)record)->db,
                                    "SELECT bytes FROM contents WHERE digest = ?", BIND(digest));
    return query_next(row) ? query_bytes(row, 0) : NULL;
}

Doc *record_restore_doc(Record *record, const char *stored)
{
    return doc_restore_with_pictures(stored, find_picture, record);
}

static bool restore_doc(Record *record, Doc **doc, const char *stored)
{
    return !stored || (*doc = record_restore_doc(record, stored));
}

static bool restore_keys(Task *task, const char *stored)
{
    if (!stored)
        return true;
    g_autoptr(json_t) array = json_loads(stored, 0, NULL);
    task->keys = key_list_new();
    for (size_t i = 0; i < json_array_size(array); i++) {
        Key *key = key_from_json(json_array_get(array, i));
        if (!key)
            return false;
        g_ptr_array_add(task->keys, key);
    }
    return task->keys->len == task->questions->len;
}

static bool restore_texts(Record *record, Paper *paper, char **text)
{
    bool whole = restore_doc(record, &paper->heading, text[0]) &&
                 restore_doc(record, &paper->instructions, text[1]) && paper->tasks->len > 0;
    for (guint i = 0; whole && i < paper->tasks->len; i++) {
        Task *task = paper->tasks->pdata[i];
        text += 2;
        whole = restore_doc(record, &task->statement, text[0]) && restore_keys(task, text[1]);
    }
    return whole;
}

Paper *record_paper(Record *record, const char *code, PaperParts parts, GError **error)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Paper) paper = load_rows(record, code, parts, texts);
    if (paper && !restore_texts(record, paper, (char **)texts->pdata))
        db_damaged(record->db);
    if (!db_check(record->db, error))
        return NULL;
    if (!paper)
        (void)FAIL(error, "record.no-paper", ARG("code", code));
    return g_steal_pointer(&paper);
}

/* Every change to a paper's answers is logged. */
gint64 record_key_revision(Record *record, const char *code)
{
    return DB_RUN(record->db, "SELECT max(id) FROM log WHERE paper = ? AND student IS NULL",
                  BIND(code));
}

void record_digest_keys(Record *record, GChecksum *digest)
{
    g_autoptr(Query) rows =
        DB_QUERY(record->db, "SELECT keys FROM tasks UNION ALL SELECT id FROM gpu_runs");
    while (query_next(rows))
        g_checksum_update(digest, (const guchar *)query_text(rows, 0), -1);
}
