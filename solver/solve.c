/* Papers are taken in batches. A batch is solved on all cores, takes evidence from an imported copy
 * of the exam if there is one, is measured if there is a GPU, and is then stored. */
#include "solver/solve.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "exam/labs/lab.h"
#include "exam/record/gpu_reports.h"
#include "exam/record/paper_storing.h"
#include "solver/gpu_run.h"
#include "solver/import.h"
#include "solver/labs/card_evidence.h"
#include "solver/own/own_kind.h"
#include "solver/prints/card_prints.h"

/* Enough papers to keep a GPU busy, and few enough to hold with all their probes. */
enum { BATCH_PAPERS = 1000 };

typedef struct {
    Paper *paper;
    GPtrArray *problems; /* one for each task */
    GPtrArray *changes;  /* of Message */
    guint lab_answers;   /* whose evidence has changed */
    bool touched;
} Solved;

typedef struct {
    Exam *exam;
    const SolveOptions *options;
    SolveReport *report;
    Record *copy;
    Gpu *gpu;
    CardPrints *prints;
    char *run; /* once the GPU has measured something */

    guint first;  /* the batch's place among all papers */
    char **codes; /* of the batch */
    Solved *solved;
} Solver;

static bool renew_keys(const Solver *solver, Solved *solved, Task *task, GError **error)
{
    Problem *problem = problem_load(task, error);
    if (!problem)
        return false;
    g_ptr_array_add(solved->problems, problem);
    g_autoptr(GPtrArray) keys = problem_keys(problem, task->questions, error);
    if (!keys)
        return false;

    for (guint i = 0; i < keys->len; i++) {
        Key *old = task->keys->pdata[i], *new = keys->pdata[i];
        if (key_same_answers(old, new))
            continue;
        const Question *question = task->questions->pdata[i];
        g_autofree char *was = key_describe(question, old->right, solver->exam->wording);
        g_autofree char *now = key_describe(question, new->right, solver->exam->wording);
        g_ptr_array_add(solved->changes,
                        MESSAGE("solve.changed", ARG("paper", solved->paper->code),
                                ARG("label", question->label), ARG("was", was), ARG("now", now)));
        evidence_copy(&new->evidence, &old->evidence);
        task->keys->pdata[i] = new;
        keys->pdata[i] = old;
        solved->touched = true;
    }
    return !task_is_lab(task) || card_evidence_renew(solver->exam->record, solver->copy, task,
                                                     &solved->lab_answers, error);
}

static bool solve_paper(guint index, void *data, GError **error)
{
    const Solver *solver = data;
    Solved *solved = &solver->solved[index];
    solved->paper = record_paper(solver->exam->record, solver->codes[index], PAPER_KEYS, error);
    if (!solved->paper)
        return false;
    solved->problems = g_ptr_array_new_with_free_func((GDestroyNotify)problem_free);
    solved->changes = message_list_new();
    for (guint i = 0; i < solved->paper->tasks->len; i++)
        if (!renew_keys(solver, solved, solved->paper->tasks->pdata[i], error))
            return FAIL_AROUND(error, "solve.in-paper", ARG("paper", solved->paper->code));
    return true;
}

static bool import_batch(Solver *solver, guint count, GError **error)
{
    for (Solved *solved = solver->solved; solved < solver->solved + count; solved++) {
        guint before = solver->report->imported;
        if (!import_evidence(solver->copy, solved->paper, &solver->report->imported, error))
            return false;
        solver->report->imported += solved->lab_answers;
        solved->touched |= solver->report->imported > before;
    }
    return true;
}

static bool wants_measuring(const Solver *solver, const Task *task, const Problem *problem)
{
    if (task_is_lab(task))
        return false;
    bool wanted = solver->options->use == GPU_USE_REQUIRE;
    for (guint i = 0; i < task->keys->len; i++) {
        GpuStatus status = key_status(task->keys->pdata[i]);
        wanted |= status == GPU_NOT_RUN || status == GPU_CONTRADICTED ||
                  (status == GPU_UNMEASURABLE && problem->kind->probe);
    }
    return wanted;
}

/* Programs need a compiler and a sandbox, unlike probes, so a solve can go on without them. */
static bool measure_programs(Solver *solver, const GArray *subjects, GError **error)
{
    if (subjects->len == 0 || solver->report->no_programs)
        return true;
    g_clear_pointer(&solver->gpu, gpu_close);
    g_autoptr(GError) cause = NULL;
    bool is_required = solver->options->use == GPU_USE_REQUIRE;
    if (!card_prints_measure(solver->prints, subjects, solver->run, is_required ? error : &cause)) {
        if (is_required)
            return false;
        solver->report->no_programs = error_message(cause);
    }
    solver->gpu = measure_open(error);
    return solver->gpu;
}

static bool measure_batch(Solver *solver, guint count, GError **error)
{
    g_autoptr(GArray) subjects = g_array_new(FALSE, FALSE, sizeof(Subject));
    g_autoptr(GArray) programs = g_array_new(FALSE, FALSE, sizeof(Subject));
    for (Solved *solved = solver->solved; solved < solver->solved + count; solved++) {
        guint place = solver->first + (solved - solver->solved);
        if (!solve_part_has(solver->options->part, place, solver->report->papers))
            continue;
        for (guint i = 0; i < solved->paper->tasks->len; i++) {
            const Task *task = solved->paper->tasks->pdata[i];
            Subject subject = {solved->problems->pdata[i], task->questions, task->keys};
            if (!wants_measuring(solver, task, subject.problem))
                continue;
            bool is_program = own_kind_runs_program(subject.problem->kind);
            g_array_append_val(is_program ? programs : subjects, subject);
            solved->touched = true;
        }
    }
    if (subjects->len + programs->len == 0)
        return true;
    if (!solver->run)
        solver->run = gpu_run_id();
    return measure_programs(solver, programs, error) &&
           (subjects->len == 0 || measure_subjects(solver->gpu, subjects, solver->run, error));
}

static void tally(Solver *solver, const Paper *paper, const Task *task)
{
    const Wording *wording = solver->exam->wording;
    for (guint i = 0; i < task->keys->len; i++) {
        const Question *question = task->questions->pdata[i];
        const Key *key = task->keys->pdata[i];
        solver->report->statuses[key_status(key)]++;
        if (key_status(key) != GPU_CONTRADICTED)
            continue;
        g_autofree char *analytic = key_describe(question, key->right, wording);
        g_autofree char *measured = key_describe(question, key->evidence.values, wording);
        g_ptr_array_add(solver->report->contradictions,
                        MESSAGE("solve.contradicted", ARG("paper", paper->code),
                                ARG("label", question->label), ARG("analytic", analytic),
                                ARG("measured", measured)));
    }
}

static void store(Solver *solver, Solved *solved)
{
    Record *record = solver->exam->record;
    const Paper *paper = solved->paper;
    for (guint i = 0; i < paper->tasks->len; i++) {
        if (solved->touched || solved->lab_answers > 0)
            record_update_keys(record, paper->code, paper->tasks->pdata[i]);
        tally(solver, paper, paper->tasks->pdata[i]);
    }
    for (guint i = 0; i < solved->changes->len; i++)
        record_log(record, 0, paper->code, solved->changes->pdata[i]);
    g_ptr_array_extend_and_steal(solver->report->changes, g_steal_pointer(&solved->changes));
}

static bool solve_batch(Solver *solver, guint count, GError **error)
{
    g_autofree Solved *batch = solver->solved = g_new0(Solved, count);
    bool done = parallel_for(count, solve_paper, solver, NULL, error) &&
                (!solver->copy || import_batch(solver, count, error)) &&
                (!solver->gpu || measure_batch(solver, count, error));
    for (Solved *solved = batch; solved < batch + count; solved++) {
        if (done)
            store(solver, solved);
        paper_free(solved->paper);
        g_clear_pointer(&solved->problems, g_ptr_array_unref);
        g_clear_pointer(&solved->changes, g_ptr_array_unref);
    }
    return done;
}

static bool open_gpu(Solver *solver, GError **error)
{
    if (solver->options->use == GPU_USE_OFF)
        return true;
    g_autoptr(GError) cause = NULL;
    solver->gpu = measure_open(&cause);
    if (solver->gpu)
        return true;
    if (solver->options->use == GPU_USE_AUTO) {
        solver->report->no_gpu = error_message(cause);
        return true;
    }
    g_propagate_error(error, g_steal_pointer(&cause));
    return FAIL_AROUND(error, "gpu.required");
}

static bool solve_all(Solver *solver, GError **error)
{
    Record *record = solver->exam->record;
    g_autoptr(GPtrArray) codes = record_all_paper_codes(record);
    g_autoptr(Progress) progress = progress_new(wording_title("solve.solving"), codes->len);
    solver->report->papers = codes->len;
    for (guint first = 0; first < codes->len; first += BATCH_PAPERS) {
        progress_set(progress, first);
        solver->first = first;
        solver->codes = (char **)codes->pdata + first;
        if (!solve_batch(solver, MIN(BATCH_PAPERS, codes->len - first), error))
            return false;
    }
    /* A part with nothing to do still leaves a report, by which --import knows that it was run. */
    bool is_reported = solver->options->labs_have_run || solver->options->part.count > 0;
    if (solver->gpu && !solver->run && is_reported)
        solver->run = gpu_run_id();
    if (solver->run) {
        g_autoptr(json_t) report = gpu_run_report(solver->gpu);
        record_add_gpu_report(record, solver->run, report);
    }
    return db_check(record->db, error);
}

SolveReport *solve_exam(Exam *exam, const SolveOptions *options, GError **error)
{
    g_autoptr(SolveReport) report = g_new(SolveReport, 1);
    *report = (SolveReport){.changes = message_list_new(), .contradictions = message_list_new()};
    g_autoptr(Record) copy = options->import
                                 ? import_open(exam, options->import, options->import_name,
                                               &report->imported_runs, error)
                                 : NULL;
    if (options->import && !copy)
        return NULL;

    g_autoptr(CardPrints) prints = card_prints_new();
    Solver solver = {exam, options, report, copy, .prints = prints};
    bool done = open_gpu(&solver, error) && solve_all(&solver, error);
    g_clear_pointer(&solver.gpu, gpu_close);
    g_free(solver.run);
    return done ? g_steal_pointer(&report) : NULL;
}

void solve_report_free(SolveReport *report)
{
    if (!report)
        return;
    message_free(report->no_gpu);
    message_free(report->no_programs);
    g_ptr_array_unref(report->changes);
    g_ptr_array_unref(report->contradictions);
    g_free(report);
}
