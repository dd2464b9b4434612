#include "grader/review/quiz_check.h"

#include "grader/intake/moodle_report.h"

static bool is_marked(const Scoring *scoring, const char *code)
{
    for (guint i = 0; i < scoring->count; i++)
        if (g_str_equal(scoring->scores[i].paper, code))
            return true;
    return false;
}

/* What is wrong with one question, whose `count` answers start at `first`; NULL when nothing is. */
static Message *check_question(const Results *results, const Scoring *scoring,
                               const TypedAnswer *first, guint count)
{
    const Paper *paper = g_hash_table_lookup(results->papers, first->paper);
    if (!paper || paper->purpose != PAPER_EXPORTED)
        return MESSAGE("moodle.unknown-code", ARG("code", first->paper));
    const Task *task = paper->tasks->pdata[0];
    if (!is_marked(scoring, paper->code))
        return MESSAGE("moodle.second", ARG("number", task->number), ARG("code", paper->code));
    bool skipped = count == 1 && g_str_equal(first->text, MOODLE_BLANK);
    if (count == task->questions->len || skipped)
        return NULL;
    return MESSAGE("moodle.other-parts", ARG("code", paper->code), ARG("found", count),
                   ARG("count", task->questions->len));
}

static Message *check_questions(const Results *results, const Scoring *scoring,
                                const GArray *answers)
{
    const TypedAnswer *all = (const TypedAnswer *)answers->data;
    Message *fault = NULL;
    for (guint first = 0, end = 0; first < answers->len && !fault; first = end) {
        while (end < answers->len && g_strcmp0(all[end].paper, all[first].paper) == 0)
            end++;
        if (all[first].paper)
            fault = check_question(results, scoring, &all[first], end - first);
    }
    return fault;
}

/* A task that the quiz did not ask, and that still counts against the student; or 0. */
static int find_unasked(const Results *results, const Scoring *scoring)
{
    for (guint i = 0; i < scoring->count; i++) {
        const Score *score = &scoring->scores[i];
        if (score->mark.verdict == VERDICT_BLANK && g_str_equal(score->paper, scoring->paper->code))
            return g_array_index(results->columns, AnswerColumn, i).task;
    }
    return 0;
}

bool quiz_check(const Marking *marking, const Work *work, const Scoring *scoring,
                Concerns *concerns)
{
    const GArray *answers = work->submission->answers;
    if (answers->len == 0 || !g_array_index(answers, TypedAnswer, 0).paper)
        return false;
    if (DECIDED(marking->results->decisions, DECISION_CHOOSE, work->number))
        return true;

    g_autoptr(GPtrArray) remedies = REMEDIES();
    Message *fault = check_questions(marking->results, scoring, answers);
    int unasked = fault ? 0 : find_unasked(marking->results, scoring);
    if (unasked) {
        fault = MESSAGE("moodle.unasked", ARG("number", unasked));
        g_ptr_array_add(remedies, remedy_void_task(unasked));
    }
    if (fault) {
        g_ptr_array_add(remedies, concern_as_read(concerns, work));
        g_ptr_array_add(remedies, remedy_ignore(work));
        concern_raise(concerns, work, NULL, fault, g_steal_pointer(&remedies));
    }
    return true;
}
