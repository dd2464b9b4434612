/* A paper is a function of its seed. Its code and each of its tasks have a random stream of their
 * own, made from the exam's secret, the paper's owner or variant, and a purpose such as "task 2".
 * For each task a sort is dealt first, and the task's slot then draws until it has a fair problem
 * of that sort. A task from the lecturer's own table is looked up by variant instead.
 * Theory questions that practice has shown are left out of the deal, while there are others.
 * So are those of earlier sittings, while a retake still has a question for each variant. */
#include "generator/plan.h"

#include "base/array.h"
#include "base/error.h"
#include "exam/labs/lab.h"
#include "generator/pinned/own_answers.h"
#include "generator/shown.h"
#include "generator/slot.h"
#include "generator/traits.h"
#include "solver/kinds/theory.h"

#define FACTS_NOTE "issued facts"

struct Plan {
    Exam *exam;
    GPtrArray *slots;
    json_t *facts; /* the local card, tables and definitions, as they were at the first issue */
    GPtrArray *unshown; /* for each slot: see find_unshown() */
    GPtrArray *unasked; /* and find_unasked() */
};

static json_t *load_facts(const Exam *exam)
{
    json_t *facts = exam->record ? record_note(exam->record, FACTS_NOTE) : NULL;
    return facts ? facts : json_pack("{s:b}", FACT_WHOLE_BANKS, true);
}

static GArray *sorts_without(const Plan *plan, int number, const GArray *sorts, GHashTable *known)
{
    GArray *left = g_array_new(FALSE, FALSE, sizeof(gint64));
    if (!plan_is_theory(plan, number) || g_hash_table_size(known) == 0)
        return left;
    ARRAY_FOREACH (const gint64, sort, sorts) {
        g_autoptr(Task) task = plan_set_question(plan, number, (int)*sort);
        if (!task || !traits_shared(known, task))
            g_array_append_vals(left, sort, 1);
    }
    return left;
}

/* The sorts whose questions practice has not shown. Empty when it has shown all of them, or none:
 * either way there is nothing to prefer. */
static GArray *find_unshown(const Plan *plan, int number, GHashTable *shown)
{
    const GArray *sorts = plan_slot(plan, number)->sorts;
    GArray *unshown = sorts_without(plan, number, sorts, shown);
    return unshown->len == sorts->len ? g_array_set_size(unshown, 0) : unshown;
}

/* Of those, the sorts that no earlier sitting asked. Empty when they are fewer than the variants:
 * a whole class with one question is worse than a question that comes again. */
static GArray *find_unasked(const Plan *plan, int number, GHashTable *asked)
{
    const GArray *sorts = plan_avoids_shown(plan, number) ? plan->unshown->pdata[number - 1]
                                                          : plan_slot(plan, number)->sorts;
    GArray *unasked = sorts_without(plan, number, sorts, asked);
    guint variants = plan->exam->settings->variants;
    return unasked->len < variants ? g_array_set_size(unasked, 0) : unasked;
}

static Plan *plan_from(Exam *exam, json_t *facts_taken, PrintPoolSize pool, GPtrArray *warnings,
                       GError **error)
{
    g_autoptr(Plan) plan = g_new(Plan, 1);
    *plan = (Plan){exam, g_ptr_array_new_with_free_func((GDestroyNotify)slot_free), facts_taken,
                   g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
                   g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
    g_autoptr(GHashTable) shown = shown_load(exam->record), asked = shown_load_asked(exam->record);
    const GPtrArray *tasks = exam->settings->tasks;
    for (guint i = 0; i < tasks->len; i++) {
        Slot *slot = slot_new(exam, tasks->pdata[i], pool, plan->facts, warnings, error);
        if (!slot)
            return NULL;
        g_ptr_array_add(plan->slots, slot);
        g_ptr_array_add(plan->unshown, find_unshown(plan, (int)i + 1, shown));
        g_ptr_array_add(plan->unasked, find_unasked(plan, (int)i + 1, asked));
    }
    json_object_del(plan->facts, FACT_FILES_MAY_CHANGE);
    return g_steal_pointer(&plan);
}

Plan *plan_new(Exam *exam, GPtrArray *warnings, GError **error)
{
    return plan_from(exam, load_facts(exam), PRINT_POOL_WHOLE, warnings, error);
}

/* The machine's own card stays as it was. A table is emptied and not dropped, so that it is still
 * read as an issued one is. */
static json_t *load_open_facts(const Exam *exam)
{
    json_t *facts = load_facts(exam), *fact;
    const char *name;
    json_object_foreach (facts, name, fact)
        if (g_str_has_prefix(name, "table of task "))
            json_array_clear(fact);
    json_object_set_new(facts, FACT_FILES_MAY_CHANGE, json_true());
    return facts;
}

Plan *plan_new_afresh(Exam *exam, GPtrArray *warnings, GError **error)
{
    return plan_from(exam, load_open_facts(exam), PRINT_POOL_WHOLE, warnings, error);
}

Plan *plan_new_preview(Exam *exam, GPtrArray *warnings, GError **error)
{
    return plan_from(exam, load_open_facts(exam), PRINT_POOL_SAMPLE, warnings, error);
}

void plan_refreeze(const Plan *plan)
{
    record_set_note(plan->exam->record, FACTS_NOTE, plan->facts);
}

const Slot *plan_slot(const Plan *plan, int number)
{
    return plan->slots->pdata[number - 1];
}

bool plan_is_theory(const Plan *plan, int number)
{
    return plan_slot(plan, number)->kind == &kind_theory;
}

bool plan_avoids_shown(const Plan *plan, int number)
{
    return ((const GArray *)plan->unshown->pdata[number - 1])->len > 0;
}

char *plan_quiz_owner(int task, int variant)
{
    return g_strdup_printf("moodle:%d/%d", task, variant);
}

void plan_free(Plan *plan)
{
    if (!plan)
        return;
    g_ptr_array_unref(plan->slots);
    g_ptr_array_unref(plan->unshown);
    g_ptr_array_unref(plan->unasked);
    json_decref(plan->facts);
    g_free(plan);
}

void plan_freeze(const Plan *plan)
{
    g_autoptr(json_t) stored = record_note(plan->exam->record, FACTS_NOTE);
    if (!stored)
        record_set_note(plan->exam->record, FACTS_NOTE, plan->facts);
    exam_freeze_settings(plan->exam);
}

guint plan_check_own_answers(Exam *exam, GPtrArray *differences, GPtrArray *warnings)
{
    g_autoptr(json_t) facts = record_note(exam->record, FACTS_NOTE);
    g_autoptr(GPtrArray) told_at_issue = message_list_new();
    guint count = 0;
    for (guint i = 0; facts && i < exam->settings->tasks->len; i++) {
        const TaskSettings *task = exam->settings->tasks->pdata[i];
        if (!ini_entry(task->section, "table"))
            continue;
        g_autoptr(GError) error = NULL;
        g_autoptr(Slot) slot =
            slot_new(exam, task, PRINT_POOL_SAMPLE, facts, told_at_issue, &error);
        g_autoptr(Message) cause = slot ? NULL : error_message(error);
        if (slot)
            count += own_answers_check(slot, exam->wording, differences);
        else
            g_ptr_array_add(warnings, MESSAGE("columns.unchecked", ARG("number", task->number),
                                              ARG("cause", cause)));
    }
    return count;
}

static Random stream(const Seed *seed, const char *purpose)
{
    g_autofree char *shared = seed->owner ? NULL : g_strdup_printf("variant:%d", seed->variant);
    return random_seeded(seed->secret, seed->owner ? seed->owner : shared, purpose);
}

char *plan_code(const Seed *seed)
{
    static const char signs[] = PAPER_CODE_SIGNS;
    enum { LETTERS = sizeof PAPER_CODE_LETTERS - 1, HALF = PAPER_CODE_HALF };
    Random random = stream(seed, "code");
    char code[2 * HALF + 2] = {0};
    for (int i = 0; i <= 2 * HALF; i++) {
        gint64 last = i == 0 ? LETTERS - 1 : (gint64)sizeof signs - 2;
        code[i] = i == HALF ? '-' : signs[random_between(&random, 0, last)];
    }
    return g_strdup(code);
}

/* Shared papers are few, so their sorts are dealt from an even deck that the secret shuffles. */
static int deal_sort(const Plan *plan, const GArray *among, const Seed *seed, const char *purpose,
                     Random *own)
{
    const gint64 *sorts = (const gint64 *)among->data;
    guint count = among->len, variants = plan->exam->settings->variants;
    if (seed->owner)
        return (int)sorts[random_between(own, 0, count - 1)];

    Random random = random_seeded(seed->secret, "deck", purpose);
    g_autofree gint64 *order = g_memdup2(sorts, count * sizeof *sorts);
    g_autofree gint64 *deck = g_new0(gint64, variants);
    random_shuffle(&random, order, count);
    for (guint i = 0; i < variants; i++)
        deck[i] = order[i % count];
    random_shuffle(&random, deck, variants);
    return (int)deck[(seed->variant - 1) % variants];
}

/* The sorts to deal a paper's task from before any others; may be empty. */
static const GArray *preferred_sorts(const Plan *plan, int number, PaperPurpose purpose)
{
    const GArray *unasked = plan->unasked->pdata[number - 1];
    return purpose == PAPER_EXAM && unasked->len > 0 ? unasked : plan->unshown->pdata[number - 1];
}

/* The question that is dealt, or else any other that is not on the paper yet; NULL when none of
 * `sorts` will do. */
static Problem *draw_among(const Plan *plan, const Slot *slot, const GArray *sorts,
                           const Seed *seed, const char *purpose, const GPtrArray *earlier)
{
    if (sorts->len == 0)
        return NULL;
    Random random = stream(seed, purpose);
    Draw draw = {&random, .sort = deal_sort(plan, sorts, seed, purpose, &random),
                 .earlier = earlier};
    Problem *problem = slot_draw(slot, &draw, 1);
    if (problem)
        return problem;

    g_autofree gint64 *others = g_memdup2(sorts->data, sorts->len * sizeof *others);
    random_shuffle(&random, others, sorts->len);
    for (guint i = 0; i < sorts->len && !problem; i++) {
        draw.sort = (int)others[i];
        problem = slot_draw(slot, &draw, 1);
    }
    return problem;
}

static Problem *draw_problem(const Plan *plan, const Slot *slot, const GArray *preferred,
                             const Seed *seed, const GPtrArray *earlier, bool is_practice,
                             GError **error)
{
    enum { ATTEMPTS = 200000 };
    g_autofree char *purpose = g_strdup_printf("task %d", slot->settings->number);
    Random random = stream(seed, purpose);
    Problem *problem =
        is_practice ? NULL : draw_among(plan, slot, preferred, seed, purpose, earlier);
    if (!problem && slot->sorts->len > 0) {
        Draw draw = {&random, .sort = deal_sort(plan, slot->sorts, seed, purpose, &random),
                     .earlier = earlier, .is_practice = is_practice};
        problem = slot_draw(slot, &draw, ATTEMPTS);
    }
    if (!problem && !FAIL(error, "task.no-fair-draw"))
        ini_locate(plan->exam->settings->ini, slot->settings->section->line, error);
    return problem;
}

static char *task_title(const Slot *slot, const Problem *problem, const Wording *wording)
{
    if (slot->drawer->title)
        return slot->drawer->title(problem->params, wording);
    return g_strdup(kind_title(problem->kind, wording));
}

static Task *set_task(const Slot *slot, const Problem *problem, bool by_default,
                      const Wording *wording)
{
    Task *task = task_new(slot->settings->number, problem->kind->name);
    task->params = fields_print(problem->kind->fields, problem->params);
    task->definition = definition_ref(problem->definition);

    g_autofree char *title = task_title(slot, problem, wording);
    task->statement = doc_new();
    WORDING_ADD(wording, task->statement, "paper.task", ARG("number", task->number),
                ARG("title", title));
    slot->drawer->state(problem->params, wording, task->statement);

    int asked[KIND_MAX_RESULTS], count = slot_asked(slot, problem, by_default, asked);
    task->questions = g_ptr_array_new_with_free_func((GDestroyNotify)question_free);
    for (int i = 0; i < count; i++) {
        g_autofree char *label = g_strdup_printf("%d.%d", task->number, i + 1);
        g_ptr_array_add(task->questions, problem_question(problem, asked[i], label, wording));
    }
    task->keys = problem_keys(problem, task->questions, NULL);
    g_assert(task->keys); /* slot_new() and slot_draw() have seen to that */
    return task;
}

Task *plan_set_question(const Plan *plan, int number, int sort)
{
    const Slot *slot = plan_slot(plan, number);
    g_autofree char *purpose = g_strdup_printf("question %d", sort);
    Random random = random_seeded("", "", purpose);
    g_autoptr(GPtrArray) earlier = g_ptr_array_new();
    g_autoptr(Problem) problem =
        slot_draw(slot, &(Draw){&random, .sort = sort, .earlier = earlier}, 1);
    return problem ? set_task(slot, problem, false, plan->exam->wording) : NULL;
}

/* A bank's question that is drawn anew must differ from those that stay, later ones too. */
static GPtrArray *kept_questions(const Plan *plan, const Seed *seed)
{
    GPtrArray *questions = g_ptr_array_new();
    for (guint i = 0; seed->kept && i < seed->kept->len; i++)
        if (seed->kept->pdata[i] && plan_slot(plan, (int)i + 1)->drawer->revise)
            g_ptr_array_add(questions, seed->kept->pdata[i]);
    return questions;
}

struct PaperDraft {
    const Plan *plan;
    Paper *paper;        /* with no tasks yet */
    int first;           /* the number of its first task */
    bool fresh;          /* see plan_draw_task() */
    GPtrArray *problems; /* from that task on */
    GPtrArray *drawn;    /* those of them that are the draft's own */
};

void paper_draft_free(PaperDraft *draft)
{
    if (!draft)
        return;
    paper_free(draft->paper);
    g_ptr_array_unref(draft->problems);
    g_ptr_array_unref(draft->drawn);
    g_free(draft);
}

static Paper *start_paper(const Seed *seed, PaperPurpose purpose)
{
    g_autofree char *code = seed->code ? g_strdup(seed->code) : plan_code(seed);
    Paper *paper = paper_new(code, purpose, seed->variant);
    paper->heading = doc_new();
    paper->instructions = doc_new();
    return paper;
}

/* Has the problems of the tasks from `first` to `last`. */
static PaperDraft *draft_tasks(const Plan *plan, const Seed *seed, PaperPurpose purpose, int first,
                               int last, bool fresh, GError **error)
{
    g_autoptr(PaperDraft) draft = g_new(PaperDraft, 1);
    *draft = (PaperDraft){plan,
                          start_paper(seed, purpose),
                          first,
                          fresh,
                          g_ptr_array_new(),
                          g_ptr_array_new_with_free_func((GDestroyNotify)problem_free)};
    g_autoptr(GPtrArray) earlier = kept_questions(plan, seed);
    for (int number = first; number <= last; number++) {
        const Slot *slot = plan_slot(plan, number);
        bool pinned = slot->pinned && !fresh;
        Problem *kept = seed->kept ? seed->kept->pdata[number - 1] : NULL;
        const GArray *preferred = preferred_sorts(plan, number, purpose);
        Problem *problem = kept ? kept
                           : pinned
                               ? slot->pinned->pdata[(seed->variant - 1) % slot->pinned->len]
                               : draw_problem(plan, slot, preferred, seed, earlier, fresh, error);
        if (!problem)
            return NULL;
        if (!pinned)
            g_ptr_array_add(earlier, problem);
        if (!pinned && !kept)
            g_ptr_array_add(draft->drawn, problem);
        g_ptr_array_add(draft->problems, problem);
    }
    return g_steal_pointer(&draft);
}

static Paper *set_tasks(PaperDraft *taken)
{
    g_autoptr(PaperDraft) draft = taken;
    for (guint i = 0; i < draft->problems->len; i++) {
        const Slot *slot = plan_slot(draft->plan, draft->first + (int)i);
        g_ptr_array_add(draft->paper->tasks,
                        set_task(slot, draft->problems->pdata[i], slot->pinned && draft->fresh,
                                 draft->plan->exam->wording));
    }
    return g_steal_pointer(&draft->paper);
}

PaperDraft *plan_draft_paper(const Plan *plan, const Seed *seed, GError **error)
{
    return draft_tasks(plan, seed, PAPER_EXAM, 1, (int)plan->slots->len, false, error);
}

Paper *paper_draft_word(PaperDraft *taken)
{
    const Exam *exam = taken->plan->exam;
    Paper *paper = set_tasks(taken);
    WORDING_ADD(exam->wording, paper->heading, "paper.heading", ARG("title", exam->settings->title),
                ARG("variant", paper->variant), ARG("code", paper->code));
    guint labs = paper_count_labs(paper);
    if (labs < paper->tasks->len)
        WORDING_ADD(exam->wording, paper->instructions, "paper.instructions");
    if (labs > 0)
        WORDING_ADD(exam->wording, paper->instructions, "lab.instructions");
    if (labs > 0 && exam->settings->personal)
        WORDING_ADD(exam->wording, paper->instructions, "lab.personal");
    return paper;
}

Paper *plan_draw_paper(const Plan *plan, const Seed *seed, GError **error)
{
    PaperDraft *draft = plan_draft_paper(plan, seed, error);
    return draft ? paper_draft_word(draft) : NULL;
}

Paper *plan_draw_task(const Plan *plan, const Seed *seed, int number, bool fresh, GError **error)
{
    PaperDraft *draft = draft_tasks(plan, seed, PAPER_EXPORTED, number, number, fresh, error);
    return draft ? set_tasks(draft) : NULL;
}
