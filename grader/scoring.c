#include "grader/scoring.h"

#include "exam/words.h"
#include "formats/error.h"

void scores_free(Score *scores, guint count)
{
    for (guint i = 0; scores && i < count; i++) {
        g_free(scores[i].mark.typed);
        message_free(scores[i].mark.note);
    }
    g_free(scores);
}

void scoring_free(Scoring *scoring)
{
    if (!scoring)
        return;
    scores_free(scoring->scores, scoring->count);
    g_free(scoring->givens);
    g_ptr_array_unref(scoring->conclusions);
    g_free(scoring);
}

const Task *scoring_task(const Paper *paper, int number)
{
    for (guint i = 0; i < paper->tasks->len; i++)
        if (((const Task *)paper->tasks->pdata[i])->number == number)
            return paper->tasks->pdata[i];
    return NULL;
}

const Decision *scoring_voided(const Decisions *decisions, const char *paper,
                               const AnswerColumn *column)
{
    char task[12];
    g_snprintf(task, sizeof task, "%d", column->task);
    const char *papers[] = {NULL, paper}, *labels[] = {task, column->label};
    const Decision *found = NULL;
    for (int i = 0; i < 4 && !found; i++)
        found = DECIDED(decisions, DECISION_VOID, .paper = papers[i / 2], .label = labels[i % 2]);
    return found;
}

static void set_verdict(Mark *mark, Verdict verdict, double share, const char *key,
                        const Decision *decision)
{
    message_free(mark->note);
    mark->note = MESSAGE(key, ARG("number", decision->number), ARG("reason", decision->reason));
    mark->verdict = verdict;
    mark->share = share;
    mark->mistake = NULL;
}

/* An accepted answer is a further key; one that cannot be read must be typed just so. */
static bool is_accepted(const Question *question, const Mark *mark, const char *accepted)
{
    Value key;
    if (mark->read && answer_read(question, accepted, &key, NULL) == READING_VALUE)
        return question->type->score(question, &mark->value, &key) >= 1;
    g_autofree char *typed = words_fold(mark->typed);
    g_autofree char *wanted = words_fold(accepted);
    return g_str_equal(typed, wanted);
}

static void apply_accepted(const Decisions *decisions, const AnswerColumn *column, Score *score)
{
    const char *papers[] = {score->paper, NULL};
    Mark *mark = &score->mark;
    for (size_t i = 0; mark->typed && i < G_N_ELEMENTS(papers); i++) {
        const Decision *each =
            DECIDED(decisions, DECISION_ACCEPT, .paper = papers[i], .label = column->label);
        for (; each && mark->verdict != VERDICT_RIGHT; each = each->earlier)
            if (is_accepted(score->task->questions->pdata[column->index], mark, each->text))
                set_verdict(mark, VERDICT_RIGHT, 1, "decision.mark-accepted", each);
    }
}

static void apply_decisions(const Decisions *decisions, const Student *student,
                            const AnswerColumn *column, Score *score)
{
    apply_accepted(decisions, column, score);
    const Decision *voided = scoring_voided(decisions, score->paper, column);
    const Decision *override =
        DECIDED(decisions, DECISION_OVERRIDE, .student = student->number, .label = column->label);
    if (voided)
        set_verdict(&score->mark, VERDICT_VOID, 0, "decision.mark", voided);
    else if (override)
        set_verdict(&score->mark, VERDICT_OVERRIDDEN, override->share, "decision.mark", override);
    score->points = results_round(score->mark.share * column->points);
}

/* The paper that went out by itself with this task, if the work answers one. */
static const Paper *find_exported(const Results *results, const Work *work, int task)
{
    for (guint i = 0; work && i < work->submission->answers->len; i++) {
        const char *code = g_array_index(work->submission->answers, TypedAnswer, i).paper;
        const Paper *paper = code ? g_hash_table_lookup(results->papers, code) : NULL;
        if (paper && scoring_task(paper, task))
            return paper;
    }
    return NULL;
}

/* The Givens of a task. The work is read once against its own paper, and once for each task that
 * went out by itself. */
static const Given *find_givens(Scoring *scoring, const Work *work, const Paper *paper,
                                const Task *task)
{
    if (!work)
        return NULL;
    Conclusion *conclusion = scoring->conclusions->pdata[0];
    if (paper->purpose == PAPER_EXPORTED) {
        conclusion = conclusion_new(work->submission, paper, paper->code);
        g_ptr_array_add(scoring->conclusions, conclusion);
    }
    return conclusion_of_task(conclusion, paper, task);
}

/* Marks the task whose `count` columns start at `first`. */
static bool score_task(const Marking *marking, const Work *work, Scoring *scoring, guint first,
                       guint count, GError **error)
{
    const Results *results = marking->results;
    const AnswerColumn *columns = &g_array_index(results->columns, AnswerColumn, first);
    const Paper *exported = find_exported(results, work, columns->task);
    const Paper *paper = exported ? exported : scoring->paper;
    const Task *task = scoring_task(paper, columns->task);
    if (!task || task->questions->len != count)
        return FAIL(error, "grade.odd-paper", ARG("code", paper->code), ARG("task", columns->task));

    static const Given nothing = {0};
    const Given *givens = find_givens(scoring, work, paper, task);
    g_autofree const char **typed = g_new(const char *, count);
    for (guint i = 0; i < count; i++) {
        const Decision *reread = work ? DECIDED(results->decisions, DECISION_REREAD, work->number,
                                                .label = columns[i].label)
                                      : NULL;
        const Given *given = scoring->givens[first + i] = givens && !reread ? &givens[i] : &nothing;
        typed[i] = reread ? reread->text : given->doubt ? NULL : given->text;
    }
    g_autoptr(GArray) marks = mark_task(task, typed, marking->settings, error);
    for (guint i = 0; marks && i < count; i++) {
        const Given *given = scoring->givens[first + i];
        Mark *mark = &g_array_index(marks, Mark, i);
        if (given->doubt)
            *mark = (Mark){VERDICT_UNREADABLE, .typed = g_strdup(given->text),
                           .note = message_copy(given->doubt)};
        scoring->scores[first + i] = (Score){paper->code, task, *mark};
        *mark = (Mark){0};
    }
    return marks;
}

Scoring *scoring_new(const Marking *marking, const Student *student, const Work *work,
                     const Paper *paper, GError **error)
{
    const AnswerColumn *columns = (const AnswerColumn *)marking->results->columns->data;
    guint count = marking->results->columns->len;
    g_autoptr(Scoring) scoring = g_new(Scoring, 1);
    *scoring =
        (Scoring){paper, count, g_new0(Score, count), g_new0(const Given *, count),
                  .conclusions = g_ptr_array_new_with_free_func((GDestroyNotify)conclusion_free)};
    if (work) {
        Conclusion *conclusion = conclusion_new(work->submission, paper, NULL);
        g_ptr_array_add(scoring->conclusions, conclusion);
        scoring->strays = conclusion->strays;
    }
    for (guint first = 0, end = 0; first < count; first = end) {
        while (end < count && columns[end].task == columns[first].task)
            end++;
        if (!score_task(marking, work, scoring, first, end - first, error))
            return NULL;
    }
    for (guint i = 0; i < count; i++) {
        Score *score = &scoring->scores[i];
        apply_decisions(marking->results->decisions, student, &columns[i], score);
        scoring->points = results_round(scoring->points + score->points);
        if (score->mark.verdict != VERDICT_VOID)
            scoring->max_points = results_round(scoring->max_points + columns[i].points);
    }
    return g_steal_pointer(&scoring);
}

bool score_add_statement(Doc *doc, Record *record, const Score *score, Paper **paper,
                         GError **error)
{
    if (!*paper || !g_str_equal((*paper)->code, score->paper)) {
        paper_free(*paper);
        *paper = record_paper(record, score->paper, PAPER_TEXT, error);
    }
    Task *task = *paper ? (Task *)scoring_task(*paper, score->task->number) : NULL;
    if (task && task->statement)
        doc_adopt(doc, g_steal_pointer(&task->statement));
    return *paper;
}
