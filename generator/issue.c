/* The class list is matched with the stored students, whose details are corrected from it. Each
 * newcomer then gets a variant and a paper code. The papers that the record lacks are drawn and
 * written in parallel, and stored in their order. */
#include "generator/issue.h"

#include "base/array.h"
#include "base/parallel.h"
#include "exam/record/former_names.h"
#include "exam/record/paper_storing.h"
#include "exam/record/reissues.h"
#include "exam/variants.h"
#include "generator/corrections.h"
#include "generator/deal.h"
#include "generator/random.h"

enum { PAPERS_TO_A_SYNC = 250 };

typedef struct {
    Seed seed;
    Student *owner; /* NULL for a variant's paper; else the seed has their identity */
    char *code;
    PaperDraft *draft;
    Paper *paper;
    PackedPaper *packed;
} NewPaper;

typedef struct {
    Exam *exam;
    const Plan *plan;
    PaperStorer *storer;
    PaperWriter *writer;
    NewPaper *papers;
} PaperDrawing;

static void new_paper_clear(void *data)
{
    NewPaper *each = data;
    g_free(each->code);
    paper_draft_free(each->draft);
    paper_free(each->paper);
    packed_paper_free(each->packed);
}

static bool draw_one(guint index, void *data, GError **error)
{
    const PaperDrawing *job = data;
    NewPaper *each = &job->papers[index];
    each->draft = plan_draft_paper(job->plan, &each->seed, error);
    return each->draft != NULL;
}

static bool word_one(guint index, void *data, GError **error G_GNUC_UNUSED)
{
    NewPaper *each = &((const PaperDrawing *)data)->papers[index];
    each->paper = paper_draft_word(g_steal_pointer(&each->draft));
    return true;
}

static bool pack_one(guint index, void *data, GError **error G_GNUC_UNUSED)
{
    NewPaper *each = &((const PaperDrawing *)data)->papers[index];
    each->code = g_strdup(each->paper->code);
    each->packed = packed_paper_new(each->paper);
    return true;
}

static bool write_one(guint index, void *data, GError **error)
{
    const PaperDrawing *job = data;
    NewPaper *each = &job->papers[index];
    g_autoptr(Paper) paper = g_steal_pointer(&each->paper);
    return !job->writer || paper_writer_add(job->writer, paper, each->owner, error);
}

static void enrol(Record *record, Student *student, const char *identity, const char *code)
{
    g_free(student->paper);
    student->paper = g_strdup(code);
    record_add_student(record, student, identity);
}

static void store_one(guint index, void *data)
{
    const PaperDrawing *job = data;
    NewPaper *each = &job->papers[index];
    Record *record = job->exam->record;
    g_autoptr(PackedPaper) packed = g_steal_pointer(&each->packed);
    paper_storer_add(job->storer, packed);
    if (each->owner)
        enrol(record, each->owner, each->seed.owner, each->code);
    /* A new record has no readers to hold up. */
    if (job->exam->new_record && (index + 1) % PAPERS_TO_A_SYNC == 0)
        db_sync_ahead(record->db);
}

static bool draw_all(Exam *exam, const Plan *plan, GArray *papers, PaperWriter *writer,
                     GError **error)
{
    g_autoptr(PaperStorer) storer = paper_storer_new(exam->record);
    PaperDrawing job = {exam, plan, storer, writer, (NewPaper *)papers->data};
    return parallel_steps(papers->len, PARALLEL_STEPS(draw_one, word_one, pack_one, write_one),
                          store_one, &job, wording_title("generate.drawing"), error);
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

static bool admit(Exam *exam, const GPtrArray *newcomers, PaperWriter *writer, IssueCounts *counts,
                  GPtrArray *warnings, GError **error)
{
    const Settings *settings = exam->settings;
    g_autoptr(Plan) plan = plan_new(exam, warnings, error);
    if (!plan)
        return false;

    g_autoptr(GPtrArray) identities = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) papers = ARRAY_NEW(NewPaper, new_paper_clear);
    for (int variant = 1; !settings->personal && variant <= settings->variants; variant++) {
        Seed seed = {settings->secret, NULL, variant};
        g_autofree char *code = plan_code(&seed);
        if (!record_has_paper(exam->record, code))
            g_array_append_vals(papers, &(NewPaper){seed}, 1);
    }
    for (guint i = 0; i < newcomers->len; i++) {
        Student *student = newcomers->pdata[i];
        char *identity = free_identity(exam->record, student);
        g_ptr_array_add(identities, identity);
        if (student->variant == 0)
            draw_variant(settings, student, identity, warnings);
        Seed seed = {settings->secret, identity, student->variant};
        if (settings->personal)
            g_array_append_vals(papers, &(NewPaper){seed, student}, 1);
    }

    if (!draw_all(exam, plan, papers, writer, error))
        return false;
    for (guint i = 0; !settings->personal && i < newcomers->len; i++) {
        Student *student = newcomers->pdata[i];
        g_autofree char *first_code = plan_code(&(Seed){settings->secret, NULL, student->variant});
        g_autofree char *code = record_current_code(exam->record, first_code);
        enrol(exam->record, student, identities->pdata[i], code);
    }
    plan_freeze(plan);
    counts->new_students = newcomers->len;
    counts->new_papers = papers->len;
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

bool issue_papers(Exam *exam, const GPtrArray *roster, PaperWriter *writer, IssueCounts *counts,
                  GPtrArray *warnings, GError **error)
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
    return admit(exam, newcomers, writer, counts, warnings, error);
}
