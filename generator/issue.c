/* The class list is matched with the stored students, whose details are corrected from it. Each
 * newcomer then gets a variant and a paper code. The papers that the record lacks are drawn in
 * parallel, a batch at a time to bound the memory, and stored in their order. */
#include "generator/issue.h"

#include "base/parallel.h"
#include "base/progress.h"
#include "exam/record/former_names.h"
#include "exam/record/reissues.h"
#include "exam/variants.h"
#include "generator/corrections.h"
#include "generator/deal.h"
#include "generator/random.h"

enum { BATCH_PAPERS = 500 };

typedef struct {
    Record *record;
    const Plan *plan;
    const Seed *seeds;
    PackedPaper **packed;
} PaperBatch;

static bool draw_one(guint index, void *data, GError **error)
{
    const PaperBatch *batch = data;
    g_autoptr(Paper) paper = plan_draw_paper(batch->plan, &batch->seeds[index], error);
    if (paper)
        batch->packed[index] = record_pack(paper);
    return paper != NULL;
}

static void store_one(guint index, void *data)
{
    const PaperBatch *batch = data;
    record_add_packed(batch->record, batch->packed[index]);
    g_clear_pointer(&batch->packed[index], packed_paper_free);
}

static bool draw_all(Record *record, const Plan *plan, const GArray *seeds, GError **error)
{
    g_autoptr(Progress) progress = progress_new(wording_title("generate.drawing"), seeds->len);
    bool drawn = true;
    for (guint first = 0; drawn && first < seeds->len; first += BATCH_PAPERS) {
        PackedPaper *packed[BATCH_PAPERS] = {0};
        guint count = MIN(BATCH_PAPERS, seeds->len - first);
        PaperBatch batch = {record, plan, &g_array_index(seeds, Seed, first), packed};
        drawn = parallel_for_in_order(count, draw_one, store_one, &batch, NULL, error);
        for (guint i = 0; i < count; i++)
            packed_paper_free(packed[i]);
        progress_set(progress, first + count);
    }
    return drawn;
}

/* Someone whose details have been corrected still holds the identity of their old ones. */
static char *free_identity(Record *record, const Student *student)
{
    g_autofree char *own = student_identity(student);
    GString *identity = g_string_new(own);
    while (record_has_identity(record, identity->str))
        g_string_append_c(identity, '+');
    return g_string_free(identity, FALSE);
}

static void draw_variant(const Settings *settings, Student *student, const char *identity,
                         GPtrArray *warnings)
{
    Random random = random_seeded(settings->secret, identity, "variant");
    student->variant = (int)random_between(&random, 1, settings->variants);
    g_ptr_array_add(warnings, MESSAGE("generate.variant-drawn", ARG("name", student->name),
                                      ARG("variant", student->variant)));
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
        if (student->variant == 0)
            draw_variant(settings, student, identity, warnings);
        Seed seed = {settings->secret, settings->personal ? identity : NULL, student->variant};
        g_free(student->paper);
        g_autofree char *first_code = plan_code(&seed);
        student->paper = record_current_code(exam->record, first_code);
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

/* Adds a warning that names the students, if there are any. */
static void name_students(const Exam *exam, const char *key, const GPtrArray *students,
                          GPtrArray *warnings)
{
    if (students->len == 0)
        return;
    g_autofree char *names = student_list_names(students);
    g_ptr_array_add(warnings, MESSAGE(key, ARG("names", names), ARG("count", students->len),
                                      ARG("dir", exam->dir)));
}

bool issue_papers(Exam *exam, const GPtrArray *roster, IssueCounts *counts, GPtrArray *warnings,
                  GError **error)
{
    *counts = (IssueCounts){0};
    g_autoptr(GPtrArray) stored = record_students(exam->record);
    g_autoptr(GPtrArray) former = record_former_names(exam->record);
    g_autoptr(GHashTable) identities = record_identities(exam->record);
    g_autofree Recognition *found = recognise_students(stored, former, identities, roster, error);
    if (!found)
        return false;
    g_autoptr(GPtrArray) leavers = recognise_leavers(stored, found, roster->len);
    counts->corrected_students = correct_students(exam->record, roster, found, warnings);

    g_autoptr(GPtrArray) newcomers = g_ptr_array_new();
    g_autoptr(GPtrArray) withdrawn = g_ptr_array_new();
    for (guint i = 0; i < stored->len; i++)
        counts->unlisted_students += !((Student *)stored->pdata[i])->withdrawn;
    for (guint i = 0; i < roster->len; i++) {
        if (!found[i].known)
            g_ptr_array_add(newcomers, roster->pdata[i]);
        else if (found[i].known->withdrawn)
            g_ptr_array_add(withdrawn, found[i].known);
        else
            counts->unlisted_students--;
    }
    name_students(exam, "generate.left", leavers, warnings);
    name_students(exam, "generate.still-withdrawn", withdrawn, warnings);
    if (!variants_follow_names(exam))
        deal_evenly(stored, newcomers, (int)exam->settings->variants);
    return admit(exam, newcomers, counts, warnings, error);
}
