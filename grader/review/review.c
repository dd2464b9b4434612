#include "grader/review/review.h"

#include "grader/quote.h"
#include "grader/review/quiz_check.h"
#include "grader/review/variant_check.h"

static const AnswerColumn *column_at(const Marking *marking, guint index)
{
    return &g_array_index(marking->results->columns, AnswerColumn, index);
}

static const Decision *find_override(const Marking *marking, const Student *student, guint column)
{
    return DECIDED(marking->results->decisions, DECISION_OVERRIDE, .student = student->number,
                   .label = column_at(marking, column)->label);
}

/* Whether what was typed would earn more than the mark that was set by hand. */
static bool is_undervalued(const AnswerColumn *column, const Score *score)
{
    static const double ROUNDING = 0.01;
    const Question *question = score->task->questions->pdata[column->index];
    const Key *key = score->task->keys->pdata[column->index];
    Value value;
    return answer_read(question, score->mark.typed, &value, NULL) == READING_VALUE &&
           answer_score(question, &value, key->right) * column->points > score->points + ROUNDING;
}

static void offer_marks(const Work *work, const AnswerColumn *column, Concerns *concerns,
                        Message **remedies)
{
    g_autofree char *full = wording_number(wording_builtin(LANGUAGE_EN), column->points, 2);
    REMEDY(concerns, remedies, "right", work, ARG("label", column->label), ARG("points", full));
    REMEDY(concerns, remedies, "wrong", work, ARG("label", column->label));
}

/* The lecturer judged an earlier work, and a later one must not lose by that unnoticed. */
static void review_old_override(const Work *work, const AnswerColumn *column, const Score *score,
                                const Decision *override, const Given *given, Concerns *concerns)
{
    Message *cause = MESSAGE("concern.old-override", ARG("label", column->label),
                             ARG("number", override->number));
    if (score->mark.verdict != VERDICT_OVERRIDDEN || !is_undervalued(column, score)) {
        concern_note(concerns, work, given->place, cause);
        return;
    }
    Message *remedies = NULL;
    offer_marks(work, column, concerns, &remedies);
    concern_raise(concerns, work, given->place, cause, remedies);
}

static bool is_reread(const Marking *marking, const Work *work, guint column)
{
    return DECIDED(marking->results->decisions, DECISION_REREAD, work->number,
                   .label = column_at(marking, column)->label);
}

static void raise_unreadable(const Marking *marking, const Work *work, const AnswerColumn *column,
                             const Score *score, const Given *given, Concerns *concerns)
{
    Message *remedies = NULL;
    for (guint i = 0; given->readings && i < given->readings->len; i++) {
        g_autofree char *text = quote_for_shell(given->readings->pdata[i]);
        REMEDY(concerns, &remedies, "reread", work, ARG("label", column->label), ARG("text", text));
    }
    offer_marks(work, column, concerns, &remedies);
    Doubt doubt = doubt_new(score->task, column->index, given, score->mark.note,
                            wording_builtin(marking->settings->language));
    concern_doubt(concerns, work, doubt, remedies);
}

/* Asks for each answer of a work that only a person can read, but those already settled. */
static void ask_readings(const Marking *marking, const Work *work, const Scoring *scoring,
                         Concerns *concerns)
{
    for (guint i = 0; i < scoring->count; i++) {
        const Score *score = &scoring->scores[i];
        bool settled = score->mark.verdict == VERDICT_VOID || is_reread(marking, work, i) ||
                       (work->transcribed && score->mark.verdict == VERDICT_OVERRIDDEN);
        if (!settled)
            concern_doubt(concerns, work,
                          doubt_new(score->task, column_at(marking, i)->index, NULL, NULL,
                                    wording_builtin(marking->settings->language)),
                          NULL);
    }
}

static void review_answers(const Marking *marking, const Work *work, const Scoring *scoring,
                           Concerns *concerns)
{
    for (guint i = 0; i < scoring->count; i++) {
        const AnswerColumn *column = column_at(marking, i);
        const Score *score = &scoring->scores[i];
        const Given *given = scoring->givens[i];
        const Decision *override = find_override(marking, concerns->student, i);
        if (work != (score->work ? score->work : scoring->work))
            continue; /* another part of a joined work gives this answer */
        if (score->mark.verdict == VERDICT_UNREADABLE)
            raise_unreadable(marking, work, column, score, given, concerns);
        else if (override && override->last_work < work->number)
            review_old_override(work, column, score, override, given, concerns);
        else if (given->remark && score->mark.verdict != VERDICT_RIGHT)
            concern_note(concerns, work, given->place,
                         MESSAGE("concern.remark", ARG("label", column->label),
                                 ARG("remark", given->remark)));
    }
}

/* The labels of the answers that nothing has been found for, and of which no person has said so;
 * NULL when there are none. */
static char *list_blanks(const Marking *marking, const Work *work, const Scoring *scoring)
{
    g_autoptr(GString) labels = g_string_new(NULL);
    for (guint i = 0; i < scoring->count; i++)
        if (scoring->scores[i].mark.verdict == VERDICT_BLANK && !is_reread(marking, work, i))
            g_string_append_printf(labels, "%s%s", labels->len ? ", " : "",
                                   column_at(marking, i)->label);
    return labels->len ? g_strdup(labels->str) : NULL;
}

/* The headings of a form that was never filled in, or never saved, pass for possible answers. */
static bool is_unfilled(const Marking *marking, const Work *work, const Scoring *scoring)
{
    for (guint i = 0; i < marking->results->columns->len; i++)
        if ((scoring->scores[i].mark.typed && *scoring->scores[i].mark.typed) ||
            is_reread(marking, work, i))
            return false;
    return true;
}

/* A blank is only a blank if nothing else in the file could be the answer. */
static void review_blanks(const Marking *marking, const Work *work, const Scoring *scoring,
                          Concerns *concerns)
{
    const Results *results = marking->results;
    g_autofree char *blanks = list_blanks(marking, work, scoring);
    bool suspect = blanks && !DECIDED(results->decisions, DECISION_CHOOSE, work->number);
    const Stray *stray =
        scoring->strays->len > 0 ? &g_array_index(scoring->strays, Stray, 0) : NULL;
    g_autofree char *text = stray ? quote_excerpt(stray->text) : NULL;
    g_autoptr(Message) why =
        stray ? MESSAGE("concern.stray", ARG("label", stray->label), ARG("text", text))
              : message_copy(work->submission->unread);
    const Message *place = stray ? stray->place : NULL;
    if (why && suspect) {
        Message *remedies = NULL;
        REMEDY(concerns, &remedies, "as-read", work);
        REMEDY(concerns, &remedies, "by-hand", work);
        concern_raise(concerns, work, place,
                      MESSAGE("concern.blanks", ARG("labels", blanks), ARG("why", why)), remedies);
    } else if (suspect && is_unfilled(marking, work, scoring)) {
        Message *remedies = NULL;
        REMEDY(concerns, &remedies, "as-read", work);
        REMEDY(concerns, &remedies, "ignore", work);
        concern_raise(concerns, work, NULL, concern_why_empty(work), remedies);
    } else if (stray) {
        concern_note(concerns, work, place, g_steal_pointer(&why));
    }
}

bool review_work(const Marking *marking, const Work *work, const Scoring *scoring,
                 Concerns *concerns, GError **error)
{
    if (work->match.why)
        concern_note(concerns, work, NULL, message_copy(work->match.why));
    if (work->renamed && !DECIDED(marking->results->decisions, DECISION_CHOOSE, work->number)) {
        Message *remedies = NULL;
        REMEDY(concerns, &remedies, "ignore", work);
        REMEDY(concerns, &remedies, "as-read", work);
        concern_raise(concerns, work, NULL, MESSAGE("concern.renamed"), remedies);
    }
    if (!DECIDED(marking->results->decisions, DECISION_VARIANT, work->number) &&
        !variant_check(marking, work, scoring, concerns, error))
        return false;
    review_answers(marking, work, scoring, concerns);
    if (!work->transcribed && !quiz_check(marking, work, scoring, concerns))
        review_blanks(marking, work, scoring, concerns);
    if (work->transcribed && !DECIDED(marking->results->decisions, DECISION_CHOOSE, work->number))
        ask_readings(marking, work, scoring, concerns);
    return true;
}

static bool is_marked_by_hand(const Marking *marking, const Work *work, const Student *student)
{
    for (guint i = 0; i < marking->results->columns->len; i++) {
        const Decision *override = find_override(marking, student, i);
        if (override && override->last_work >= work->number)
            return true;
    }
    return false;
}

/* Such as «работа во вложении», typed into Moodle's text box. */
static bool is_cover_note(const Work *work)
{
    const Submission *text = work->submission;
    return text && !text->unread && strstr(work->path, "_assignsubmission_onlinetext") &&
           !(text->heading && strpbrk(text->heading, "0123456789"));
}

void review_unread(const Marking *marking, const Work *work, const Scoring *scoring,
                   bool has_attempt, Concerns *concerns)
{
    g_autoptr(Message) cause = concern_why_empty(work);
    if (work->transcribed) {
        ask_readings(marking, work, scoring, concerns);
    } else if (work->replaced) {
        concern_note(concerns, work, NULL, MESSAGE("concern.replaced", ARG("cause", cause)));
    } else if (has_attempt && is_cover_note(work)) {
        concern_note(concerns, work, NULL, g_steal_pointer(&cause));
    } else if (is_marked_by_hand(marking, work, concerns->student)) {
        g_autofree char *blanks = has_attempt ? NULL : list_blanks(marking, work, scoring);
        if (blanks)
            concern_note(concerns, work, NULL, MESSAGE("concern.unmarked", ARG("labels", blanks)));
    } else if (!DECIDED(marking->results->decisions, DECISION_CHOOSE, work->number)) {
        Message *remedies = NULL;
        REMEDY(concerns, &remedies, "by-hand", work);
        if ((!has_attempt && !work->fault) || work->stranger)
            REMEDY(concerns, &remedies, "as-read", work);
        REMEDY(concerns, &remedies, "ignore", work);
        concern_raise(concerns, work, NULL, g_steal_pointer(&cause), remedies);
        if (work->for_a_person || (work->submission && !work->stranger && !has_attempt))
            ask_readings(marking, work, scoring, concerns);
    }
}
