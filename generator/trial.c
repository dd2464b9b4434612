/* Each draw is made, solved and judged as it would be for a paper. The generator throws a bad draw
 * away without a word; here it is counted against its line, and the first of each sort is kept as
 * an example. The answers of the fair draws are then sorted, which gives their spread. */
#include "generator/trial.h"

#include "base/array.h"
#include "base/error.h"
#include "generator/draw.h"
#include "solver/own/own_kind.h"

enum {
    GUESSES = 100,
    /* Unfair draws do no harm, but more than this share shows a mistake that is hardly one. */
    HARMLESS_PERCENT = 10,
};

typedef struct {
    TaskTrial *trial;
    const Kind *kind;
    const TaskFile *file;
    GPtrArray *fair; /* of Problem */
} TrialRun;

Message *trial_error_cause(const GError *error, int *line)
{
    g_autoptr(Message) whole = error_message(error);
    const Message *cause = whole;
    *line = 0;
    for (const Arg *arg = whole->args; g_str_equal(whole->key, "place.line") && arg->name; arg++) {
        if (g_str_equal(arg->name, "line"))
            *line = (int)arg->integer;
        if (g_str_equal(arg->name, "cause"))
            cause = arg->message;
    }
    return message_copy(cause);
}

static void note(TaskTrial *trial, TrialFindingType type, const Problem *problem,
                 const GError *error)
{
    int line;
    g_autoptr(Message) cause = trial_error_cause(error, &line);
    ARRAY_FOREACH (TrialFinding, known, trial->findings)
        if (known->type == type && known->line == line) {
            known->draws++;
            return;
        }
    TrialFinding finding = {.type = type,
                            .line = line,
                            .draws = 1,
                            .params = problem_params(problem),
                            .cause = g_steal_pointer(&cause)};
    g_array_append_val(trial->findings, finding);
}

static bool is_refusal(const GError *error)
{
    int line;
    g_autoptr(Message) cause = trial_error_cause(error, &line);
    return g_str_equal(cause->key, "own-kind.condition");
}

static void try_mistakes(const TrialRun *run, const Problem *problem, const TaskAnswer *answer)
{
    const OwnParams *params = problem->params;
    PTR_ARRAY_FOREACH (const TaskMistake, mistake, answer->mistakes) {
        g_autoptr(GError) error = NULL;
        Fraction number;
        if (!task_values_mistake(params->values, mistake, &number, &error) && error)
            note(run->trial, TRIAL_IDLE_MISTAKE, problem, error);
    }
}

static bool judge(const TrialRun *run, const Problem *problem)
{
    bool fair = true;
    for (guint i = 0; i < run->file->answers->len; i++) {
        const char *mistake;
        try_mistakes(run, problem, run->file->answers->pdata[i]);
        if (!problem_is_fair(problem, (int)i, &mistake)) {
            g_autoptr(GError) error = NULL;
            drawer_of(run->kind)->blame(problem, (int)i, mistake, &error);
            note(run->trial, TRIAL_UNFAIR, problem, error);
            fair = false;
        }
    }
    return fair;
}

static void draw_once(const TrialRun *run, Random *random)
{
    TaskTrial *trial = run->trial;
    g_autoptr(Problem) problem = problem_new(run->kind);
    g_autoptr(GError) error = NULL;
    drawer_of(run->kind)->draw(&(Draw){.random = random}, NULL, problem->params);
    if (problem_solve(problem, &error)) {
        if (judge(run, problem))
            g_ptr_array_add(run->fair, g_steal_pointer(&problem));
        else
            trial->unfair++;
    } else if (is_refusal(error)) {
        trial->refused++;
    } else {
        trial->failed++;
        note(trial, TRIAL_FAILURE, problem, error);
    }
}

static guint count_distinct(const GPtrArray *problems)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    PTR_ARRAY_FOREACH (const Problem, problem, problems)
        g_hash_table_add(seen, fields_print(problem->kind->fields, problem->params));
    return g_hash_table_size(seen);
}

static int compare_values(const void *left, const void *right)
{
    const Value *a = left, *b = right;
    if (a->choices || b->choices)
        return (a->choices > b->choices) - (a->choices < b->choices);
    return fraction_compare(a->number, b->number);
}

/* The guess is written and read back, since its digits decide what it passes for. */
static guint count_passes(const Question *question, const Value *guess, const GArray *sorted)
{
    g_autofree char *text = question->type->print(question, guess, wording_builtin(LANGUAGE_EN));
    Value given;
    if (answer_read(question, text, &given, NULL) != READING_VALUE)
        given = *guess;
    guint count = 0;
    bool passes = false;
    const Value *keys = (const Value *)sorted->data;
    for (guint i = 0; i < sorted->len; i++) {
        if (i == 0 || !value_equal(&keys[i], &keys[i - 1]))
            passes = question->type->score(question, &given, &keys[i]) >= 1;
        count += passes;
    }
    return count;
}

/* The guesses are taken at even steps through the sorted answers, so no frequent one is missed. */
static void find_guess(TrialAnswer *answer, const GArray *sorted)
{
    const Value *values = (const Value *)sorted->data;
    for (guint i = 0, step = MAX(sorted->len / GUESSES, 1); i < sorted->len; i += step) {
        if (i > 0 && value_equal(&values[i], &values[i - step]))
            continue;
        guint passes = count_passes(answer->question, &values[i], sorted);
        if (i == 0 || passes > answer->guessed) {
            answer->guess = values[i];
            answer->guessed = passes;
        }
    }
}

static TrialAnswer study_answer(const GPtrArray *problems, int result, const Wording *wording)
{
    g_autoptr(GArray) sorted = g_array_new(FALSE, FALSE, sizeof(Value));
    PTR_ARRAY_FOREACH (const Problem, problem, problems)
        g_array_append_vals(sorted, problem_value(problem, result), 1);
    g_array_sort(sorted, compare_values);

    const Value *values = (const Value *)sorted->data;
    TrialAnswer answer = {.question = problem_question(problems->pdata[0], result, "", wording),
                          .least = values[0],
                          .median = values[sorted->len / 2],
                          .greatest = values[sorted->len - 1]};
    for (guint i = 0; i < sorted->len; i++)
        answer.distinct += i == 0 || !value_equal(&values[i], &values[i - 1]);
    find_guess(&answer, sorted);
    return answer;
}

/* A number may be guessed in half of the draws; a choice halfway from chance to always. */
static void judge_guess(const TrialRun *run, const TrialAnswer *answer, int line,
                        const Wording *wording)
{
    enum { FEWEST_DRAWS = 20 };
    const Question *question = answer->question;
    double chance = question->options->len > 0 ? 1.0 / question->options->len : 0;
    double share = (double)answer->guessed / run->fair->len;
    if (share <= (1 + chance) / 2 || run->fair->len < FEWEST_DRAWS)
        return;
    g_autofree char *guess = answer_describe(question, &answer->guess, wording);
    TrialFinding finding = {.type = TRIAL_GUESSABLE,
                            .line = line,
                            .draws = answer->guessed,
                            .needs_look = true,
                            .message = MESSAGE("try.guessable", ARG("name", question->name),
                                               ARG("guess", guess), ARG("share", 100 * share))};
    g_array_append_val(run->trial->findings, finding);
}

static char *print_params(json_t *params)
{
    GString *text = g_string_new(NULL);
    const char *name;
    json_t *value;
    json_object_foreach (params, name, value)
        g_string_append_printf(text, "%s%s = %s", text->len > 0 ? "; " : "", name,
                               json_string_value(value));
    return g_string_free(text, FALSE);
}

static void sum_up(const TaskTrial *trial, TrialFinding *finding)
{
    g_autofree char *params = print_params(finding->params);
    bool is_frequent = 100 * finding->draws > HARMLESS_PERCENT * (trial->fair + trial->unfair);
    finding->needs_look = finding->type == TRIAL_FAILURE || is_frequent;
    finding->message =
        MESSAGE("try.met", ARG("cause", finding->cause), ARG("count", finding->draws),
                ARG("draws", trial->draws), ARG("params", params),
                ARG("dropped", finding->type != TRIAL_IDLE_MISTAKE));
}

static void clear_answer(void *answer)
{
    question_free(((TrialAnswer *)answer)->question);
}

static void clear_finding(void *data)
{
    TrialFinding *finding = data;
    json_decref(finding->params);
    message_free(finding->cause);
    message_free(finding->message);
}

static TaskTrial *trial_new(const TaskFile *file, guint draws)
{
    TaskTrial *trial = g_new(TaskTrial, 1);
    *trial = (TaskTrial){.draws = draws,
                         .combinations = 1,
                         .answers = g_array_new(FALSE, FALSE, sizeof(TrialAnswer)),
                         .findings = g_array_new(FALSE, FALSE, sizeof(TrialFinding))};
    g_array_set_clear_func(trial->answers, clear_answer);
    g_array_set_clear_func(trial->findings, clear_finding);
    PTR_ARRAY_FOREACH (const TaskParameter, parameter, file->parameters)
        trial->combinations *= parameter->count;
    return trial;
}

TaskTrial *trial_run(const Kind *kind, guint draws, guint sample, const Wording *wording)
{
    const TaskFile *file = own_kind_file(kind);
    TaskTrial *trial = trial_new(file, draws);
    g_autoptr(GPtrArray) fair = g_ptr_array_new_with_free_func((GDestroyNotify)problem_free);
    TrialRun run = {.trial = trial, .kind = kind, .file = file, .fair = fair};
    Random random = random_seeded("", "", "trial");
    for (guint i = 0; i < draws; i++)
        draw_once(&run, &random);
    trial->fair = fair->len;
    trial->distinct = count_distinct(fair);
    ARRAY_FOREACH (TrialFinding, finding, trial->findings)
        sum_up(trial, finding);

    if (fair->len == 0) {
        TrialFinding finding = {.type = TRIAL_NO_TASKS,
                                .draws = draws,
                                .needs_look = true,
                                .message = MESSAGE("try.no-tasks", ARG("draws", draws))};
        g_array_append_val(trial->findings, finding);
        return trial;
    }
    for (guint i = 0; i < file->answers->len; i++) {
        const TaskAnswer *source = file->answers->pdata[i];
        TrialAnswer answer = study_answer(fair, (int)i, wording);
        g_array_append_val(trial->answers, answer);
        judge_guess(&run, &answer, source->formula_line, wording);
    }
    trial->sample = g_ptr_array_steal_index(fair, sample % fair->len);
    return trial;
}

void trial_free(TaskTrial *trial)
{
    g_array_unref(trial->answers);
    g_array_unref(trial->findings);
    problem_free(trial->sample);
    g_free(trial);
}
