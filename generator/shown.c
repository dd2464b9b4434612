#include "generator/shown.h"

#include "base/array.h"
#include "generator/traits.h"
#include "solver/kinds/theory.h"

#define SHOWN_NOTE "posted"
#define ASKED_NOTE "asked earlier"

static GHashTable *load(Record *record, const char *name)
{
    GHashTable *traits = g_hash_table_new(NULL, NULL);
    g_autoptr(json_t) note = record ? record_note(record, name) : NULL;
    for (size_t i = 0; i < json_array_size(note); i++)
        g_hash_table_add(traits, GUINT_TO_POINTER(json_integer_value(json_array_get(note, i))));
    return traits;
}

static void add(Record *record, const char *name, GHashTable *traits)
{
    g_autoptr(GHashTable) known = load(record, name);
    guint before = g_hash_table_size(known);
    g_autoptr(GList) added = g_hash_table_get_keys(traits);
    for (const GList *trait = added; trait; trait = trait->next)
        g_hash_table_add(known, trait->data);
    if (g_hash_table_size(known) == before)
        return;

    g_autoptr(json_t) note = json_array();
    g_autoptr(GList) all = g_hash_table_get_keys(known);
    for (const GList *trait = all; trait; trait = trait->next)
        json_array_append_new(note, json_integer(GPOINTER_TO_UINT(trait->data)));
    record_set_note(record, name, note);
}

GHashTable *shown_load(Record *record)
{
    return load(record, SHOWN_NOTE);
}

GHashTable *shown_load_asked(Record *record)
{
    return load(record, ASKED_NOTE);
}

void shown_add(Record *record, GHashTable *traits)
{
    add(record, SHOWN_NOTE, traits);
}

static bool note_theory(GHashTable *asked, Record *record, const char *code, GError **error)
{
    g_autoptr(Paper) paper = record_paper(record, code, PAPER_TEXT, error);
    if (!paper)
        return false;
    PTR_ARRAY_FOREACH (const Task, task, paper->tasks)
        if (g_str_equal(task->kind, kind_theory.name))
            traits_note(asked, task);
    return true;
}

bool shown_follow(Record *retake, Record *earlier, GError **error)
{
    g_autoptr(GHashTable) shown = shown_load(earlier), asked = shown_load_asked(earlier);
    g_autoptr(GPtrArray) codes = record_paper_codes(earlier, PAPER_EXAM);
    PTR_ARRAY_FOREACH (const char, code, codes)
        if (!note_theory(asked, earlier, code, error))
            return false;
    add(retake, SHOWN_NOTE, shown);
    add(retake, ASKED_NOTE, asked);
    return true;
}

/* Students' identities to the codes of their papers. */
static GHashTable *papers_by_identity(Record *record)
{
    GHashTable *codes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GPtrArray) students = record_students(record);
    PTR_ARRAY_FOREACH (const Student, student, students)
        if (!student->withdrawn)
            g_hash_table_insert(codes, student_identity(student), g_strdup(student->paper));
    return codes;
}

static bool asks_any(const Task *task, GHashTable *questions)
{
    return g_str_equal(task->kind, kind_theory.name) && traits_shared(questions, task);
}

bool shown_warn_repeats(Record *retake, Record *earlier, GPtrArray *warnings, GError **error)
{
    g_autoptr(GHashTable) codes = papers_by_identity(earlier), by_anyone = shown_load_asked(retake);
    g_autoptr(GHashTable) told = g_hash_table_new(NULL, NULL); /* tasks' numbers */
    g_autoptr(GPtrArray) students = record_students(retake);
    PTR_ARRAY_FOREACH (const Student, student, students) {
        g_autofree char *identity = student_identity(student);
        const char *code = g_hash_table_lookup(codes, identity);
        g_autoptr(GHashTable) own = g_hash_table_new(NULL, NULL);
        if (code && !note_theory(own, earlier, code, error))
            return false;
        g_autoptr(Paper) paper = record_paper(retake, student->paper, PAPER_TEXT, error);
        if (!paper)
            return false;
        PTR_ARRAY_FOREACH (const Task, task, paper->tasks) {
            if (asks_any(task, by_anyone) && g_hash_table_add(told, GINT_TO_POINTER(task->number)))
                g_ptr_array_add(warnings, MESSAGE("retake.few-unasked", ARG("task", task->number)));
            if (asks_any(task, own))
                g_ptr_array_add(warnings,
                                MESSAGE("retake.same-question", ARG("name", student->name),
                                        ARG("group", student->group), ARG("task", task->number)));
        }
    }
    return true;
}
