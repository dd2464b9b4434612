#include "publish/practice.h"

#include "base/array.h"
#include "base/error.h"
#include "exam/labs/lab_tasks.h"
#include "generator/plan.h"
#include "generator/shown.h"
#include "generator/traits.h"
#include "publish/open_bank.h"

/* Stands where the exam's secret would. */
#define OPEN_SECRET "practice"

struct Practice {
    Exam *exam;
    Plan *plan;

    GMutex lock;        /* of the three below */
    GHashTable *issued; /* the traits of the record's tasks */
    guint papers_seen;
    OpenBank *open_bank; /* NULL until the site asks for theory */
};

static bool is_issued(Practice *practice, const Task *task)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&practice->lock);
    return traits_shared(practice->issued, task);
}

/* Papers are only ever added, so their count says whether there is anything new. */
static bool catch_up(Practice *practice, GError **error)
{
    Record *record = practice->exam->record;
    if (!record)
        return true;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&practice->lock);
    if (record_count_papers(record) == practice->papers_seen)
        return db_check(record->db, error);

    g_autoptr(GPtrArray) codes = record_all_paper_codes(record);
    for (; practice->papers_seen < codes->len; practice->papers_seen++) {
        g_autoptr(Paper) paper =
            record_paper(record, codes->pdata[practice->papers_seen], PAPER_TEXT, error);
        if (!paper)
            return false;
        for (guint i = 0; i < paper->tasks->len; i++)
            traits_note(practice->issued, paper->tasks->pdata[i]);
    }
    return db_check(record->db, error);
}

Practice *practice_new(Exam *exam, GPtrArray *warnings, GError **error)
{
    g_autoptr(Practice) practice = g_new(Practice, 1);
    *practice =
        (Practice){exam, plan_new(exam, warnings, error), .issued = g_hash_table_new(NULL, NULL)};
    g_mutex_init(&practice->lock);
    return practice->plan && catch_up(practice, error) ? g_steal_pointer(&practice) : NULL;
}

void practice_free(Practice *practice)
{
    if (!practice)
        return;
    plan_free(practice->plan);
    open_bank_free(practice->open_bank);
    g_hash_table_unref(practice->issued);
    g_mutex_clear(&practice->lock);
    g_free(practice);
}

/* Nothing can check a lab or a manual task here, and the latter would give its question away. */
static bool is_left_out(const Settings *settings, int number)
{
    return lab_tasks_include(settings, number) ||
           g_ascii_strcasecmp(settings_task(settings, number)->kind, "manual") == 0;
}

bool practice_task(Practice *practice, guint32 round, int number, Task **task, GError **error)
{
    enum { ATTEMPTS = 400 };
    *task = NULL;
    if (is_left_out(practice->exam->settings, number))
        return true;
    if (!catch_up(practice, error))
        return false;
    for (int attempt = 0; attempt < ATTEMPTS && !*task; attempt++) {
        g_autofree char *owner = g_strdup_printf("round %u, attempt %d", round, attempt);
        g_autoptr(Paper) paper =
            plan_draw_task(practice->plan, &(Seed){OPEN_SECRET, owner, 1}, number, true, error);
        if (!paper)
            return false;
        if (!is_issued(practice, paper->tasks->pdata[0]))
            *task = g_ptr_array_steal_index(paper->tasks, 0);
    }
    return true;
}

GPtrArray *practice_titles(const Practice *practice)
{
    const Exam *exam = practice->exam;
    GPtrArray *titles = g_ptr_array_new();
    for (int number = 1; number <= (int)exam->settings->tasks->len; number++) {
        const char *title = kind_title(plan_slot(practice->plan, number)->kind, exam->wording);
        g_ptr_array_add(titles, is_left_out(exam->settings, number) ? NULL : (char *)title);
    }
    return titles;
}

guint32 practice_task_id(const Task *task)
{
    return g_str_hash(task->params);
}

static GArray *open_sorts(Practice *practice, int number, GHashTable *shown)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&practice->lock);
    if (!practice->open_bank)
        practice->open_bank = open_bank_new(practice->plan, practice->exam->settings->tasks->len);
    return open_bank_sorts(practice->open_bank, number, practice->issued, shown);
}

/* What is open changes as papers are issued, so a round alone would not find its question again. */
static Task *pick_question(const Plan *plan, const GArray *sorts, const PracticeWish *wish)
{
    for (guint i = 0; wish->id && i < sorts->len; i++) {
        g_autoptr(Task) task =
            plan_set_question(plan, wish->number, (int)g_array_index(sorts, gint64, i));
        if (practice_task_id(task) == wish->id)
            return g_steal_pointer(&task);
    }
    if (sorts->len == 0)
        return NULL;
    gint64 sort = g_array_index(sorts, gint64, wish->round % sorts->len);
    return plan_set_question(plan, wish->number, (int)sort);
}

bool practice_public_task(Practice *practice, const PracticeWish *wish, Task **task, bool *is_new,
                          GError **error)
{
    *task = NULL;
    *is_new = false;
    if (!plan_is_theory(practice->plan, wish->number))
        return practice_task(practice, wish->round, wish->number, task, error);
    if (!catch_up(practice, error))
        return false;
    g_autoptr(GHashTable) shown = shown_load(practice->exam->record);
    g_autoptr(GArray) sorts = open_sorts(practice, wish->number, shown);
    *task = pick_question(practice->plan, sorts, wish);
    *is_new = *task && !traits_shared(shown, *task);
    return true;
}

GPtrArray *practice_round(Practice *practice, guint32 round, GError **error)
{
    g_autoptr(GPtrArray) tasks = g_ptr_array_new_with_free_func((GDestroyNotify)task_free);
    for (guint number = 1; number <= practice->exam->settings->tasks->len; number++) {
        Task *task = NULL;
        if (!practice_task(practice, round, (int)number, &task, error))
            return NULL;
        if (task)
            g_ptr_array_add(tasks, task);
    }
    return g_steal_pointer(&tasks);
}

GPtrArray *practice_sets(Practice *practice, guint count, GPtrArray *warnings, GError **error)
{
    enum { ROUNDS_PER_SET = 10 };
    if (!lab_tasks_leave_out(practice->exam->settings, warnings, error))
        return NULL;
    g_autoptr(GPtrArray) sets = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (int number = 1; number <= (int)practice->exam->settings->tasks->len; number++) {
        guint dealt = 0;
        for (guint32 round = 1; dealt < count && round <= count * ROUNDS_PER_SET; round++) {
            g_autoptr(Task) task = NULL;
            if (!practice_task(practice, round, number, &task, error))
                return NULL;
            if (!task)
                break;
            if (traits_shared(seen, task))
                continue;
            traits_note(seen, task);
            if (dealt == sets->len)
                g_ptr_array_add(sets, g_ptr_array_new_with_free_func((GDestroyNotify)task_free));
            g_ptr_array_add(sets->pdata[dealt++], g_steal_pointer(&task));
        }
        if (dealt < count && !is_left_out(practice->exam->settings, number))
            g_ptr_array_add(warnings,
                            MESSAGE("selfcheck.few", ARG("number", number), ARG("count", dealt)));
    }
    return sets->len > 0 || FAIL(error, "practice.none") ? g_steal_pointer(&sets) : NULL;
}

void practice_note_posted(Record *record, const GPtrArray *sets)
{
    g_autoptr(GHashTable) traits = g_hash_table_new(NULL, NULL);
    PTR_ARRAY_FOREACH (const GPtrArray, tasks, sets)
        PTR_ARRAY_FOREACH (const Task, task, tasks)
            traits_note(traits, task);
    shown_add(record, traits);
}

bool practice_check_posted(const Exam *exam, PaperPurpose purpose, GPtrArray *warnings,
                           GError **error)
{
    g_autoptr(GHashTable) posted = shown_load(exam->record);
    if (g_hash_table_size(posted) == 0)
        return true;
    g_autoptr(GPtrArray) codes = record_paper_codes(exam->record, purpose);
    for (guint i = 0; i < codes->len; i++) {
        g_autoptr(Paper) paper = record_paper(exam->record, codes->pdata[i], PAPER_TEXT, error);
        if (!paper)
            return false;
        PTR_ARRAY_FOREACH (const Task, task, paper->tasks)
            if (traits_shared(posted, task))
                g_ptr_array_add(warnings,
                                MESSAGE("selfcheck.given-away", ARG("number", task->number),
                                        ARG("code", paper->code),
                                        ARG("paper", purpose == PAPER_EXAM)));
    }
    return true;
}
