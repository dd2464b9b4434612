#include "exam/record/decision.h"

#include "base/error.h"

static const char *const kind_names[DECISION_KINDS] = {
    "assign", "ignore", "choose", "variant", "reread", "override", "accept", "void",
};

struct Decisions {
    GPtrArray *all;
    GHashTable *latest; /* a set of Decisions that differ in what they are about */
    GStringChunk *texts;
};

gint64 decision_add(Record *record, const Decision *decision, const Message *description)
{
    g_autoptr(json_t) json = message_to_json(description);
    gint64 number = DB_RUN(
        record->db,
        "INSERT INTO decisions (kind, work, student, paper, label, text, share, reason, message,"
        " last_work) VALUES (?, nullif(?, 0), nullif(?, 0), ?, ?, ?, ?, ?, ?,"
        " (SELECT ifnull(max(id), 0) FROM works)) RETURNING id",
        BIND(kind_names[decision->kind]), BIND(decision->work), BIND(decision->student),
        BIND(decision->paper), BIND(decision->label), BIND(decision->text), BIND(decision->share),
        BIND(decision->reason), BIND(json));
    g_autoptr(Message) entry = MESSAGE("decision.made", ARG("number", number),
                                       ARG("what", description), ARG("reason", decision->reason));
    record_log(record, decision->student, decision->paper, entry);
    return number;
}

Message *decision_undo(Record *record, gint64 number, GError **error)
{
    g_autoptr(Query) row =
        DB_QUERY(record->db, "SELECT undone, student, paper, message FROM decisions WHERE id = ?",
                 BIND(number));
    bool known = query_next(row);
    if (!known || query_integer(row, 0)) {
        if (db_check(record->db, error))
            (void)FAIL(error, known ? "decision.undone-already" : "decision.unknown",
                       ARG("number", number));
        return NULL;
    }

    g_autoptr(json_t) json = query_json(row, 3);
    g_autoptr(Message) description = message_from_json(json);
    g_autoptr(Message) entry =
        MESSAGE("decision.undone", ARG("number", number), ARG("what", description));
    record_log(record, query_integer(row, 1), query_text(row, 2), entry);
    DB_RUN(record->db, "UPDATE decisions SET undone = 1 WHERE id = ?", BIND(number));
    return g_steal_pointer(&entry);
}

/* A decision about a work notes its student and paper too, but is not about them. */
static Decision subject_of(const Decision *decision)
{
    Decision subject = {decision->kind, decision->work, .label = decision->label};
    if (!decision->work) {
        subject.student = decision->student;
        subject.paper = decision->student ? NULL : decision->paper;
    }
    return subject;
}

static guint hash_subject(const void *decision)
{
    Decision subject = subject_of(decision);
    return (guint)((subject.work + subject.student) * DECISION_KINDS + subject.kind) * 1009 +
           (subject.paper ? g_str_hash(subject.paper) : 0) +
           (subject.label ? g_str_hash(subject.label) : 0);
}

static gboolean same_subject(const void *left, const void *right)
{
    Decision a = subject_of(left), b = subject_of(right);
    return a.kind == b.kind && a.work == b.work && a.student == b.student &&
           g_strcmp0(a.paper, b.paper) == 0 && g_strcmp0(a.label, b.label) == 0;
}

static const char *keep_text(Decisions *decisions, Query *row, int column)
{
    const char *text = query_text(row, column);
    return text ? g_string_chunk_insert_const(decisions->texts, text) : NULL;
}

static bool is_whole(const Decision *decision)
{
    DecisionKind kind = decision->kind;
    return kind < DECISION_KINDS && decision->share >= 0 && decision->share <= 1 &&
           (decision->paper || kind != DECISION_VARIANT) &&
           (decision->text || (kind != DECISION_REREAD && kind != DECISION_ACCEPT));
}

static void put_in_force(Decisions *decisions, const Decision *decision)
{
    Decision *kept = g_memdup2(decision, sizeof *decision);
    kept->earlier = decisions_find(decisions, kept);
    g_ptr_array_add(decisions->all, kept);
    g_hash_table_add(decisions->latest, kept);
}

static void put_join_in_force(Decisions *decisions, Decision choice)
{
    g_auto(GStrv) numbers = g_strsplit(choice.text, " ", -1);
    for (; numbers[choice.position]; choice.position++) {
        choice.work = g_ascii_strtoll(numbers[choice.position], NULL, 10);
        put_in_force(decisions, &choice);
    }
}

Decisions *decisions_load(Record *record)
{
    Decisions *decisions = g_new(Decisions, 1);
    *decisions =
        (Decisions){g_ptr_array_new_with_free_func(g_free),
                    g_hash_table_new(hash_subject, same_subject), g_string_chunk_new(1024)};
    g_autoptr(Query) rows =
        DB_QUERY(record->db, "SELECT kind, work, student, paper, label, text, share, reason, id,"
                             " last_work FROM decisions WHERE NOT undone ORDER BY id");
    while (query_next(rows)) {
        Decision *decision = &(Decision){0};
        while (decision->kind < DECISION_KINDS &&
               !g_str_equal(kind_names[decision->kind], query_text(rows, 0)))
            decision->kind++;
        decision->work = query_integer(rows, 1);
        decision->student = query_integer(rows, 2);
        decision->paper = keep_text(decisions, rows, 3);
        decision->label = keep_text(decisions, rows, 4);
        decision->text = keep_text(decisions, rows, 5);
        decision->share = query_real(rows, 6);
        decision->reason = keep_text(decisions, rows, 7);
        decision->number = query_integer(rows, 8);
        decision->last_work = query_integer(rows, 9);
        if (!is_whole(decision))
            db_damaged(record->db);
        else if (decision->kind == DECISION_CHOOSE && decision->text)
            put_join_in_force(decisions, *decision);
        else
            put_in_force(decisions, decision);
    }
    return decisions;
}

void decisions_free(Decisions *decisions)
{
    if (!decisions)
        return;
    g_hash_table_unref(decisions->latest);
    g_ptr_array_unref(decisions->all);
    g_string_chunk_free(decisions->texts);
    g_free(decisions);
}

const Decision *decisions_find(const Decisions *decisions, const Decision *about)
{
    return g_hash_table_lookup(decisions->latest, about);
}

static void add_lacking(GPtrArray *found, const Decisions *from, const Decisions *other)
{
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = 0; i < other->all->len; i++)
        g_hash_table_add(numbers, &((Decision *)other->all->pdata[i])->number);
    for (guint i = 0; i < from->all->len; i++)
        if (!g_hash_table_contains(numbers, &((Decision *)from->all->pdata[i])->number))
            g_ptr_array_add(found, from->all->pdata[i]);
}

GPtrArray *decisions_difference(const Decisions *a, const Decisions *b)
{
    GPtrArray *found = g_ptr_array_new();
    add_lacking(found, a, b);
    add_lacking(found, b, a);
    return found;
}

GPtrArray *decisions_of_work(const Decisions *decisions, DecisionKind kind, gint64 work)
{
    GPtrArray *found = g_ptr_array_new();
    for (guint i = 0; i < decisions->all->len; i++) {
        Decision *each = decisions->all->pdata[i];
        if (each->kind == kind && each->work == work && decisions_find(decisions, each) == each)
            g_ptr_array_add(found, each);
    }
    return found;
}
