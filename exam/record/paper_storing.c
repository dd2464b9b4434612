#include "exam/record/paper_storing.h"

#include "document/doc_store.h"

typedef struct {
    int number;
    GPtrArray *questions;
    const char *kind, *params, *keys, *statement;
    Definition *definition;
} PackedTask;

struct PackedPaper {
    GPtrArray *strings;   /* owns all that the members point to */
    GHashTable *pictures; /* of its statements: GBytes by their digests */
    const char *code, *purpose, *heading, *instructions;
    int variant;
    guint task_count;
    PackedTask tasks[];
};

struct PaperStorer {
    Record *record;
    GHashTable *text_ids;     /* by the texts */
    GHashTable *question_ids; /* by the lists of questions, which then need no printing */
};

static char *print_each(const GPtrArray *items, json_t *(*to_json)(const void *item))
{
    g_autoptr(json_t) array = json_array();
    for (guint i = 0; i < items->len; i++)
        json_array_append_new(array, to_json(items->pdata[i]));
    return json_print(array);
}

static json_t *pack_question(const void *question)
{
    return question_to_json(question);
}

static json_t *pack_key(const void *key)
{
    return key_to_json(key);
}

static const char *keep(PackedPaper *packed, char *taken)
{
    g_ptr_array_add(packed->strings, taken);
    return taken;
}

PackedPaper *packed_paper_new(const Paper *paper)
{
    PackedPaper *packed = g_malloc(sizeof(PackedPaper) + paper->tasks->len * sizeof(PackedTask));
    packed->strings = g_ptr_array_new_with_free_func(g_free);
    packed->pictures =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    packed->code = keep(packed, g_strdup(paper->code));
    packed->purpose = record_purpose_name(paper->purpose);
    packed->heading = keep(packed, doc_store(paper->heading));
    packed->instructions = keep(packed, doc_store(paper->instructions));
    packed->variant = paper->variant;
    packed->task_count = paper->tasks->len;
    for (guint i = 0; i < paper->tasks->len; i++) {
        const Task *task = paper->tasks->pdata[i];
        packed->tasks[i] = (PackedTask){
            .number = task->number,
            .kind = keep(packed, g_strdup(task->kind)),
            .questions = g_ptr_array_ref(task->questions),
            .params = keep(packed, g_strdup(task->params)),
            .keys = keep(packed, print_each(task->keys, pack_key)),
            .statement = keep(packed, doc_store_with_pictures(task->statement, packed->pictures)),
            .definition = definition_ref(task->definition),
        };
    }
    return packed;
}

void packed_paper_free(PackedPaper *packed)
{
    if (!packed)
        return;
    for (guint i = 0; i < packed->task_count; i++) {
        g_ptr_array_unref(packed->tasks[i].questions);
        definition_unref(packed->tasks[i].definition);
    }
    g_ptr_array_unref(packed->strings);
    g_hash_table_unref(packed->pictures);
    g_free(packed);
}

static guint hash_questions(const void *list)
{
    const GPtrArray *questions = list;
    return questions->len > 0 ? question_hash(questions->pdata[0]) : 0;
}

static gboolean same_questions(const void *left, const void *right)
{
    const GPtrArray *a = left, *b = right;
    bool same = a->len == b->len;
    for (guint i = 0; same && i < a->len; i++)
        same = question_equal(a->pdata[i], b->pdata[i]);
    return same;
}

PaperStorer *paper_storer_new(Record *record)
{
    PaperStorer *storer = g_new(PaperStorer, 1);
    *storer = (PaperStorer){record, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                            g_hash_table_new_full(hash_questions, same_questions,
                                                  (GDestroyNotify)g_ptr_array_unref, NULL)};
    return storer;
}

void paper_storer_free(PaperStorer *storer)
{
    g_hash_table_unref(storer->text_ids);
    g_hash_table_unref(storer->question_ids);
    g_free(storer);
}

static gint64 text_id(PaperStorer *storer, const char *text)
{
    void *id = g_hash_table_lookup(storer->text_ids, text);
    if (!id) {
        id = GSIZE_TO_POINTER(record_intern(storer->record, text));
        g_hash_table_insert(storer->text_ids, g_strdup(text), id);
    }
    return (gint64)GPOINTER_TO_SIZE(id);
}

static gint64 questions_id(PaperStorer *storer, GPtrArray *questions)
{
    void *id = g_hash_table_lookup(storer->question_ids, questions);
    if (!id) {
        g_autofree char *text = print_each(questions, pack_question);
        id = GSIZE_TO_POINTER(record_intern(storer->record, text));
        g_hash_table_insert(storer->question_ids, g_ptr_array_ref(questions), id);
    }
    return (gint64)GPOINTER_TO_SIZE(id);
}

/* A picture is kept once, among the contents of files. */
static void add_picture(void *digest, void *file, void *record)
{
    DB_RUN(((Record *)record)->db, "INSERT OR IGNORE INTO contents VALUES (?, ?)",
           BIND((const char *)digest), BIND((GBytes *)file));
}

static void add_tasks(PaperStorer *storer, gint64 id, const PackedPaper *packed)
{
    Record *record = storer->record;
    g_hash_table_foreach(packed->pictures, add_picture, record);
    for (const PackedTask *task = packed->tasks; task < packed->tasks + packed->task_count;
         task++) {
        gint64 questions = questions_id(storer, task->questions);
        gint64 definition =
            task->definition ? text_id(storer, definition_text(task->definition)) : 0;
        DB_RUN(record->db, "INSERT INTO tasks VALUES (?, ?, ?, ?, ?, ?, ?, nullif(?, 0))", BIND(id),
               BIND(task->number), BIND(task->kind), BIND(questions), BIND(task->params),
               BIND(task->keys), BIND(task->statement), BIND(definition));
    }
}

void paper_storer_add(PaperStorer *storer, const PackedPaper *packed)
{
    Record *record = storer->record;
    gint64 instructions = text_id(storer, packed->instructions);
    DB_RUN(record->db,
           "INSERT INTO papers (code, purpose, variant, heading, instructions)"
           " VALUES (?, ?, ?, ?, ?)",
           BIND(packed->code), BIND(packed->purpose), BIND(packed->variant), BIND(packed->heading),
           BIND(instructions));
    add_tasks(storer, db_last_rowid(record->db), packed);
}

void record_add_paper(Record *record, const Paper *paper)
{
    g_autoptr(PackedPaper) packed = packed_paper_new(paper);
    g_autoptr(PaperStorer) storer = paper_storer_new(record);
    paper_storer_add(storer, packed);
}

void record_overwrite_paper(Record *record, const Paper *paper)
{
    g_autoptr(PackedPaper) packed = packed_paper_new(paper);
    g_autoptr(PaperStorer) storer = paper_storer_new(record);
    gint64 instructions = record_intern(record, packed->instructions);
    gint64 id = DB_RUN(
        record->db, "UPDATE papers SET heading = ?, instructions = ? WHERE code = ? RETURNING id",
        BIND(packed->heading), BIND(instructions), BIND(packed->code));
    DB_RUN(record->db, "DELETE FROM tasks WHERE paper = ?", BIND(id));
    add_tasks(storer, id, packed);
}

void record_update_keys(Record *record, const char *code, const Task *task)
{
    g_autofree char *keys = print_each(task->keys, pack_key);
    DB_RUN(record->db,
           "UPDATE tasks SET keys = ?1"
           " WHERE paper = (SELECT id FROM papers WHERE code = ?2) AND number = ?3 AND keys <> ?1",
           BIND(keys), BIND(code), BIND(task->number));
}
