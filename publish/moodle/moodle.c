#include "publish/moodle/moodle.h"

#include <libxml/parser.h>

#include "base/array.h"
#include "base/output.h"
#include "base/parallel.h"
#include "exam/labs/lab_tasks.h"
#include "exam/record/paper_storing.h"
#include "exam/record/reissues.h"
#include "generator/plan.h"
#include "generator/traits.h"
#include "publish/moodle/moodle_xml.h"
#include "publish/practice.h"
#include "solver/catalogue.h"

typedef struct {
    Exam *exam;
    const Plan *plan;
    guint variants;
    MoodleCounts *counts;
    GPtrArray *warnings;
    GPtrArray *papers;   /* for each element of the file: its Paper, or NULL for a category */
    GPtrArray *elements; /* their XML */
} Bank;

/* The paper of a task's variant: the record's if it has one, else a new one. */
static Paper *obtain(const Bank *bank, int task, int variant, bool *is_new, GError **error)
{
    Record *record = bank->exam->record;
    g_autofree char *owner = plan_quiz_owner(task, variant);
    Seed seed = {bank->exam->settings->secret, owner, variant};
    g_autofree char *first_code = plan_code(&seed);
    g_autofree char *code = record_current_code(record, first_code);
    *is_new = !record_has_paper(record, code);
    return *is_new ? plan_draw_task(bank->plan, &seed, task, false, error)
                   : record_paper(record, code, PAPER_TEXT | PAPER_KEYS, error);
}

static bool is_contradicted(const Task *task)
{
    for (guint i = 0; i < task->keys->len; i++)
        if (key_status(task->keys->pdata[i]) == GPU_CONTRADICTED)
            return true;
    return false;
}

static void add_element(Bank *bank, Paper *taken, xmlNode *taken_xml)
{
    g_ptr_array_add(bank->papers, taken);
    g_ptr_array_add(bank->elements, taken_xml);
}

static void add_question(Bank *bank, Paper *taken, bool is_new)
{
    if (is_new)
        record_add_paper(bank->exam->record, taken);
    if (is_contradicted(taken->tasks->pdata[0])) {
        g_ptr_array_add(bank->warnings, MESSAGE("moodle.contradicted", ARG("code", taken->code)));
        bank->counts->contradicted++;
        paper_free(taken);
        return;
    }
    add_element(bank, taken, NULL);
    bank->counts->issued += is_new;
    bank->counts->questions++;
}

static void add_category(Bank *bank, const Task *task)
{
    const Exam *exam = bank->exam;
    const TaskSettings *settings = settings_task(exam->settings, task->number);
    double points = 0;
    for (guint i = 0; i < settings->shares->len; i++)
        points += g_array_index(settings->shares, double, i);

    /* The tag keeps a retake's questions apart from those of the exam with the same title. */
    g_autofree char *tag = plan_code(&(Seed){exam->settings->secret, "moodle"});
    tag[PAPER_CODE_HALF] = '\0';
    g_autofree char *outer = WORDING_TEXT(exam->wording, "moodle.exam-category",
                                          ARG("title", exam->settings->title), ARG("tag", tag));
    const char *title = kind_title(catalogue_kind_of(task, NULL), exam->wording);
    g_autofree char *inner =
        WORDING_TEXT(exam->wording, "moodle.task-category", ARG("number", task->number),
                     ARG("title", title), ARG("points", points));
    add_element(bank, NULL, moodle_category(outer, inner));
}

/* A pinned table or a bank of theory has only so many tasks, and a repeat would only come up twice
 * as often as the rest. */
static bool add_task(Bank *bank, int number, GError **error)
{
    enum { MOST_REPEATS_RUNNING = 200 };
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    guint count = 0, repeats = 0;
    for (int variant = 1; count < bank->variants && repeats < MOST_REPEATS_RUNNING; variant++) {
        bool is_new;
        g_autoptr(Paper) paper = obtain(bank, number, variant, &is_new, error);
        if (!paper)
            return false;
        const Task *task = paper->tasks->pdata[0];
        if (variant == 1)
            add_category(bank, task);
        repeats = traits_shared(seen, task) ? repeats + 1 : 0;
        if (repeats > 0)
            continue;
        traits_note(seen, task);
        add_question(bank, g_steal_pointer(&paper), is_new);
        count++;
    }
    if (count < bank->variants)
        g_ptr_array_add(bank->warnings,
                        MESSAGE("moodle.few", ARG("number", number), ARG("count", count),
                                ARG("shown", plan_avoids_shown(bank->plan, number))));
    return true;
}

static bool write_question(guint index, void *data, GError **error)
{
    Bank *bank = data;
    const Paper *paper = bank->papers->pdata[index];
    if (paper)
        bank->elements->pdata[index] =
            moodle_question(paper, bank->exam->settings, bank->exam->wording, error);
    return bank->elements->pdata[index] != NULL;
}

static void check_draft_areas(const Bank *bank)
{
    enum { DRAFT_AREAS = 50 }; /* that a teacher has, the uploaded file's own among them */
    guint count = 0;
    PTR_ARRAY_FOREACH (xmlNode, element, bank->elements)
        count += moodle_has_files(element);
    if (count + 1 >= DRAFT_AREAS)
        g_ptr_array_add(bank->warnings, MESSAGE("moodle.many-pictures", ARG("count", count)));
}

bool moodle_export(Exam *exam, guint variants, const char *path, MoodleCounts *counts,
                   GPtrArray *warnings, GError **error)
{
    *counts = (MoodleCounts){0};
    g_autoptr(Plan) plan = plan_new(exam, warnings, error);
    if (!plan || !lab_tasks_leave_out(exam->settings, warnings, error))
        return false;
    g_autoptr(GPtrArray) papers = paper_list_new();
    xmlInitParser();
    g_autoptr(GPtrArray) elements = g_ptr_array_new_with_free_func((GDestroyNotify)xmlFreeNode);
    Bank bank = {exam, plan, variants, counts, warnings, papers, elements};
    for (guint i = 0; i < exam->settings->tasks->len; i++)
        if (!lab_tasks_include(exam->settings, (int)i + 1) && !add_task(&bank, (int)i + 1, error))
            return false;
    plan_freeze(plan);
    if (!practice_check_posted(exam, PAPER_EXPORTED, warnings, error) ||
        !db_check(exam->record->db, error) ||
        !parallel_for(papers->len, write_question, &bank, wording_title("moodle.writing"), error))
        return false;
    check_draft_areas(&bank);
    g_autoptr(GBytes) xml = moodle_quiz(elements);
    return output_write_bytes(path, xml, error);
}
