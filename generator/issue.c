#include "generator/issue.h"

#include "exam/former_names.h"
#include "exam/name.h"
#include "formats/parallel.h"
#include "formats/progress.h"
#include "generator/recognise.h"

enum { BATCH_PAPERS = 500 };

typedef struct {
    const Plan *plan;
    const Seed *seeds;
    PackedPaper **packed;
} Batch;

static bool draw_one(guint index, void *data, GError **error)
{
    const Batch *batch = data;
    g_autoptr(Paper) paper = plan_draw_paper(batch->plan, &batch->seeds[index], error);
    if (paper)
        batch->packed[index] = record_pack(paper);
    return paper != NULL;
}

static bool draw_all(Record *record, const Plan *plan, const GArray *seeds, GError **error)
{
    g_autoptr(Progress) progress = progress_new("generate.drawing", seeds->len);
    bool drawn = true;
    for (guint first = 0; drawn && first < seeds->len; first += BATCH_PAPERS) {
        PackedPaper *packed[BATCH_PAPERS] = {0};
        guint count = MIN(BATCH_PAPERS, seeds->len - first);
        Batch batch = {plan, &g_array_index(seeds, Seed, first), packed};
        drawn = parallel_for(count, draw_one, &batch, NULL, error);
        for (guint i = 0; i < count; i++) {
            if (drawn)
                record_add_packed(record, packed[i]);
            packed_paper_free(packed[i]);
        }
        progress_set(progress, first + count);
    }
    return drawn;
}

/* A list that lacks a column does not erase what is known. */
static bool take_over(Record *record, Student *known, char **detail, const char *listed)
{
    if (!*listed || g_str_equal(*detail, listed))
        return false;
    g_autoptr(Message) note =
        MESSAGE("generate.corrected", ARG("was", *detail), ARG("now", listed));
    record_log(record, known->number, NULL, note);
    g_free(*detail);
    *detail = g_strdup(listed);
    return true;
}

static bool correct(Record *record, const Recognition *found, const Student *listed,
                    GPtrArray *former, GPtrArray *warnings)
{
    Student *known = found->known;
    g_autoptr(Student) was = student_new(known->id, known->name, known->group, known->email);
    was->number = known->number;
    bool renamed = !g_str_equal(known->name, listed->name);
    if (found->by_likeness || (renamed && name_distance(known->name, listed->name) > 2))
        g_ptr_array_add(warnings, MESSAGE("generate.same-student", ARG("was", known->name),
                                          ARG("was-group", known->group), ARG("now", listed->name),
                                          ARG("group", listed->group)));
    if (listed->variant != known->variant)
        g_ptr_array_add(warnings,
                        MESSAGE("generate.variant-kept", ARG("name", listed->name),
                                ARG("variant", known->variant), ARG("other", listed->variant)));

    bool changed = take_over(record, known, &known->name, listed->name);
    changed |= take_over(record, known, &known->group, listed->group);
    changed |= take_over(record, known, &known->id, listed->id);
    changed |= take_over(record, known, &known->email, listed->email);
    if (changed) {
        record_update_student(record, known);
        g_ptr_array_add(former, g_steal_pointer(&was));
    }
    return changed;
}

/* Someone whose details have been corrected still holds the identity of their old ones. */
static char *free_identity(Record *record, const Student *student)
{
    GString *identity = g_string_new(NULL);
    g_autofree char *own = student_identity(student);
    g_string_assign(identity, own);
    while (DB_RUN(record->db, "SELECT 1 FROM students WHERE identity = ?", BIND(identity->str)))
        g_string_append_c(identity, '+');
    return g_string_free(identity, FALSE);
}

static bool admit(Exam *exam, const GPtrArray *newcomers, IssueCounts *counts, GPtrArray *warnings,
                  GError **error)
{
    const Settings *settings = exam->settings;
    g_autoptr(Plan) plan = plan_new(exam, warnings, error);
    if (!plan)
        return false;

    g_autoptr(GPtrArray) identities = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) seeds = g_array_new(FALSE, FALSE, sizeof(Seed));
    for (int variant = 1; !settings->personal && variant <= settings->variants; variant++) {
        Seed seed = {settings->secret, NULL, variant};
        g_autofree char *code = plan_code(&seed);
        if (!record_has_paper(exam->record, code))
            g_array_append_val(seeds, seed);
    }
    for (guint i = 0; i < newcomers->len; i++) {
        Student *student = newcomers->pdata[i];
        char *identity = free_identity(exam->record, student);
        g_ptr_array_add(identities, identity);
        Seed seed = {settings->secret, settings->personal ? identity : NULL, student->variant};
        g_free(student->paper);
        student->paper = plan_code(&seed);
        if (settings->personal)
            g_array_append_val(seeds, seed);
    }

    if (!draw_all(exam->record, plan, seeds, error))
        return false;
    for (guint i = 0; i < newcomers->len; i++)
        record_add_student(exam->record, newcomers->pdata[i], identities->pdata[i]);
    plan_freeze(plan);
    counts->new_students = newcomers->len;
    counts->new_papers = seeds->len;
    return db_check(exam->record->db, error);
}

bool issue_papers(Exam *exam, const GPtrArray *roster, IssueCounts *counts, GPtrArray *warnings,
                  GError **error)
{
    *counts = (IssueCounts){0};
    g_autoptr(GPtrArray) stored = record_students(exam->record);
    g_autofree Recognition *found = recognise_students(exam->record, stored, roster);
    g_autoptr(GPtrArray) newcomers = g_ptr_array_new();
    g_autoptr(GPtrArray) former = student_list_new();
    for (guint i = 0; i < roster->len; i++) {
        if (found[i].known)
            counts->corrected_students +=
                correct(exam->record, &found[i], roster->pdata[i], former, warnings);
        else
            g_ptr_array_add(newcomers, roster->pdata[i]);
    }
    record_keep_former_names(exam->record, former);
    counts->unlisted_students = stored->len - (roster->len - newcomers->len);
    return admit(exam, newcomers, counts, warnings, error);
}
