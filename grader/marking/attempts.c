#include "grader/marking/attempts.h"

#include "base/error.h"
#include "grader/intake/moodle_report.h"
#include "grader/marking/counting.h"
#include "grader/marking/join.h"
#include "grader/review/review.h"

typedef struct {
    const Marking *marking;
    const Student *student;
    Concerns *concerns;
    GPtrArray *owned;    /* every Scoring that has been made */
    GPtrArray *attempts; /* the Scorings of the works that may count */
    GPtrArray *empty;    /* of those that answer nothing, or no certain task */
    GPtrArray *unread;   /* the other Works */
} Attempts;

static const Decision *find_decision(const Attempts *attempts, DecisionKind kind, const Work *work)
{
    return DECIDED(attempts->marking->results->decisions, kind, work->number);
}

/* By the student's own paper, unless there is a `variant`. */
static Scoring *score(Attempts *attempts, const Work *work, const Decision *variant, GError **error)
{
    const char *code = variant ? variant->paper : attempts->student->paper;
    const Paper *paper = g_hash_table_lookup(attempts->marking->results->papers, code);
    if (!paper) {
        (void)FAIL(error, "record.no-paper", ARG("code", code));
        return NULL;
    }
    Scoring *scoring = scoring_new(attempts->marking, attempts->student, work, paper, error);
    g_ptr_array_add(attempts->owned, scoring);
    return scoring;
}

/* Whether a work in which no answer is found holds something that may be one. */
static bool may_hide_answers(const Scoring *scoring)
{
    const Submission *submission = scoring->work->submission;
    for (guint i = 0; i < submission->answers->len; i++) {
        const TypedAnswer *answer = &g_array_index(submission->answers, TypedAnswer, i);
        if (answer->paper && !g_str_equal(answer->text, MOODLE_BLANK))
            return true;
    }
    return scoring->work->transcribed || join_is_vague(scoring) || submission->unread ||
           scoring->strays->len > 0;
}

/* A text without a single number is looked into only as a part of a larger work. */
static bool sort_work(Attempts *attempts, const Work *work, bool has_company, GError **error)
{
    bool chosen = work->submission && find_decision(attempts, DECISION_CHOOSE, work);
    bool may_be_part = has_company && work->submission && !work->stranger && !work->replaced;
    if (!work_is_attempt(work) && !chosen && !may_be_part) {
        g_ptr_array_add(attempts->unread, (Work *)work);
        return true;
    }
    Scoring *scoring =
        score(attempts, work, find_decision(attempts, DECISION_VARIANT, work), error);
    if (!scoring)
        return false;
    if (chosen || (join_answers_any(scoring) && !join_is_vague(scoring)))
        g_ptr_array_add(attempts->attempts, scoring);
    else if (work_is_attempt(work))
        g_ptr_array_add(attempts->empty, scoring);
    else
        g_ptr_array_add(attempts->unread, (Work *)work);
    return true;
}

/* With no other, the last work that answers nothing is marked: its review says best what is amiss.
 */
static void set_empty_aside(Attempts *attempts)
{
    GPtrArray *empty = attempts->empty;
    if (attempts->attempts->len == 0 && empty->len > 0)
        g_ptr_array_add(attempts->attempts, g_ptr_array_steal_index(empty, empty->len - 1));
    for (guint i = 0; i < empty->len; i++) {
        const Scoring *scoring = empty->pdata[i];
        if (may_hide_answers(scoring))
            g_ptr_array_add(attempts->unread, (Work *)scoring->work);
        else
            concern_note(attempts->concerns, scoring->work, NULL, MESSAGE("join.empty"));
    }
}

/* The variant that the lecturer has named for one part holds for those that have none. */
static bool share_variant(Attempts *attempts, GPtrArray *parts, GError **error)
{
    const Decision *shared = NULL;
    for (guint i = 0; i < parts->len && !shared; i++)
        shared = find_decision(attempts, DECISION_VARIANT, ((Scoring *)parts->pdata[i])->work);
    for (guint i = 0; shared && i < parts->len; i++) {
        const Work *work = ((Scoring *)parts->pdata[i])->work;
        if (!find_decision(attempts, DECISION_VARIANT, work) &&
            !(parts->pdata[i] = score(attempts, work, shared, error)))
            return false;
    }
    return true;
}

static Scoring *score_parts(Attempts *attempts, GPtrArray *parts, GError **error)
{
    if (parts->len < 2)
        return parts->len == 1 ? parts->pdata[0] : score(attempts, NULL, NULL, error);
    if (!share_variant(attempts, parts, error))
        return NULL;
    Scoring *joined = scoring_join(attempts->marking, attempts->student, parts, error);
    g_ptr_array_add(attempts->owned, joined);
    return joined;
}

/* Each part is reviewed with the answers of the whole, so that it is not blamed for blanks. */
static bool review_parts(const Attempts *attempts, const GPtrArray *parts, const Scoring *whole,
                         GError **error)
{
    g_autofree char *numbers = parts->len > 1 ? join_numbers(parts) : NULL;
    Concerns concerns = *attempts->concerns;
    concerns.joined = numbers;
    g_autoptr(Message) sources = join_describe(attempts->marking->results, whole->scores);
    if (sources)
        concern_note(&concerns, whole->work, NULL, MESSAGE("join.joined", ARG("sources", sources)));
    for (guint i = 0; i < parts->len; i++) {
        const Scoring *part = parts->pdata[i];
        Scoring view = *whole;
        view.paper = part->paper;
        view.strays = part->strays;
        if (!review_work(attempts->marking, part->work, &view, &concerns, error))
            return false;
    }
    return true;
}

static gboolean is_same_work(const void *a, const void *b)
{
    return ((const Scoring *)a)->work == ((const Scoring *)b)->work;
}

/* Under `best`, any attempt might turn out the best once a person has read it. */
static bool review_rest(const Attempts *attempts, GPtrArray *parts, const Scoring *whole,
                        GError **error)
{
    if (attempts->marking->settings->attempts != ATTEMPTS_BEST ||
        whole->points >= whole->max_points ||
        (whole->work && find_decision(attempts, DECISION_CHOOSE, whole->work)))
        return true;
    for (guint i = 0; i < attempts->attempts->len; i++) {
        const Scoring *other = attempts->attempts->pdata[i];
        if (!g_ptr_array_find_with_equal_func(parts, other, is_same_work, NULL) &&
            !review_work(attempts->marking, other->work, other, attempts->concerns, error))
            return false;
    }
    return true;
}

static bool has_verdict(const Scoring *scoring, Verdict verdict)
{
    for (guint i = 0; i < scoring->count; i++)
        if (scoring->scores[i].mark.verdict == verdict)
            return true;
    return false;
}

static bool needs_action(const Concerns *concerns)
{
    for (guint i = 0; i < concerns->list->len; i++)
        if (g_array_index(concerns->list, Concern, i).needs_action)
            return true;
    return false;
}

static void conclude(const Marking *marking, Scoring *scoring, StudentResult *result,
                     Concerns *concerns)
{
    bool marked = result->work || has_verdict(scoring, VERDICT_OVERRIDDEN);
    result->scores = g_steal_pointer(&scoring->scores);
    result->points = scoring->points;
    result->max_points = scoring->max_points;
    if (marked && result->max_points > 0)
        result->grade = results_grade(marking->settings, result->points, result->max_points);
    else if (marked)
        concern_raise(concerns, NULL, NULL, MESSAGE("concern.all-void"), NULL);
    result->status = needs_action(concerns) ? STUDENT_REVIEW
                     : marked               ? STUDENT_GRADED
                                            : STUDENT_MISSING;
}

bool attempts_mark(const Marking *marking, const GPtrArray *works, StudentResult *result,
                   Concerns *concerns, GError **error)
{
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func((GDestroyNotify)scoring_free);
    g_autoptr(GPtrArray) answered = g_ptr_array_new();
    g_autoptr(GPtrArray) empty = g_ptr_array_new();
    g_autoptr(GPtrArray) unread = g_ptr_array_new();
    Attempts attempts = {marking, result->student, concerns, owned, answered, empty, unread};
    for (guint i = 0; i < works->len; i++)
        if (!sort_work(&attempts, works->pdata[i], works->len > 1, error))
            return false;
    set_empty_aside(&attempts);

    g_autoptr(GPtrArray) parts = counting_find(marking, answered, concerns, error);
    Scoring *scoring = parts ? score_parts(&attempts, parts, error) : NULL;
    if (!scoring || !review_rest(&attempts, parts, scoring, error) ||
        !review_parts(&attempts, parts, scoring, error))
        return false;
    for (guint i = 0; i < unread->len; i++)
        review_unread(marking, unread->pdata[i], scoring, answered->len > 0, concerns);

    result->work = scoring->work;
    conclude(marking, scoring, result, concerns);
    const Work *shown = answered->len == 0 && works->len > 0 ? works->pdata[0] : result->work;
    result->file = shown ? shown->name : NULL;
    result->submissions = (int)works->len;
    return true;
}
