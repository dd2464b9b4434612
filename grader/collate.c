#include "grader/collate.h"

#include "exam/words.h"
#include "grader/quote.h"

enum { MAX_READINGS = 4 };

typedef struct {
    const TypedAnswer *answer;
    const char *text; /* without the question's own words in front */
    Standing standing;
    Reading reading;
    Value value;
} Candidate;

typedef struct {
    const Question *question;
    const Key *key; /* may be NULL */
    GArray *candidates;
} Collation;

void given_clear(Given *given)
{
    g_free(given->text);
    message_free(given->doubt);
    message_free(given->remark);
    g_clear_pointer(&given->readings, g_ptr_array_unref);
}

static bool is_right(const Collation *collation, const Value *value)
{
    return collation->key && answer_score(collation->question, value, collation->key->right) >= 1;
}

/* Students copy the question from the paper, where it may have been wrapped. */
static const char *skip_prompt(const char *text, const char *prompt)
{
    enum { SHORTEST_WRAPPED_BYTES = 30 };
    size_t length = prompt ? strlen(prompt) : 0;
    while (length > 0 && strchr("?.: ", prompt[length - 1]))
        length--;
    if (length == 0)
        return text;
    if (strncmp(text, prompt, length) == 0)
        return text + length + strspn(text + length, "?.: \t");
    return strlen(text) >= SHORTEST_WRAPPED_BYTES && g_str_has_prefix(prompt, text) ? "" : text;
}

/* A wrong answer does not turn into the very date that the right one would. */
static const char *likeliest_original(const Collation *collation, char *const *originals)
{
    const char *readable = NULL;
    for (char *const *text = originals; *text; text++) {
        Value value;
        if (answer_read(collation->question, *text, &value, NULL) != READING_VALUE)
            continue;
        if (is_right(collation, &value))
            return *text;
        readable = readable ? readable : *text;
    }
    return readable ? readable : originals[0];
}

static void add_candidate(Collation *collation, const TypedAnswer *answer, Standing standing)
{
    const char *text = answer->originals && *answer->originals
                           ? likeliest_original(collation, answer->originals)
                           : skip_prompt(answer->text, collation->question->prompt);
    Candidate candidate = {answer, text, standing};
    if (*text || !*answer->text) /* the bare question says nothing */
        g_array_append_val(collation->candidates, candidate);
}

static bool has_digit(const char *text)
{
    return strpbrk(text, "0123456789");
}

static const char *part_of(const char *label)
{
    return strchrnul(label, '.');
}

/* What stands under the task's number alone counts only when no label of the task is used. */
static void gather(Collation *collation, const Submission *submission, const Task *task,
                   const char *exported)
{
    const TypedAnswer *all = (const TypedAnswer *)submission->answers->data;
    const char *label = collation->question->label;
    size_t task_digits = part_of(label) - label;
    bool labelled = false;
    for (guint i = 0; i < submission->answers->len; i++) {
        if (g_strcmp0(all[i].paper, exported) != 0)
            continue;
        if (exported ? g_str_equal(part_of(all[i].label), part_of(label))
                     : g_str_equal(all[i].label, label))
            add_candidate(collation, &all[i], all[i].standing);
        labelled |= all[i].standing != STANDING_NEARBY &&
                    strncmp(all[i].label, label, task_digits + 1) == 0;
    }
    for (guint i = 0; !labelled && !exported && i < submission->answers->len; i++) {
        const TypedAnswer *answer = &all[i];
        if (strlen(answer->label) != task_digits || !g_str_has_prefix(label, answer->label))
            continue;
        Value value;
        bool heading =
            answer->standing == STANDING_POSSIBLE && !has_digit(answer->text) &&
            answer_read(collation->question, answer->text, &value, NULL) != READING_VALUE;
        if (!heading)
            add_candidate(collation, answer,
                          task->questions->len == 1 ? answer->standing : STANDING_NEARBY);
    }
}

static bool agree(const Collation *collation, const Candidate *a, const Candidate *b)
{
    if (a->reading == READING_VALUE && b->reading == READING_VALUE)
        return value_equal(&a->value, &b->value) ||
               (is_right(collation, &a->value) && is_right(collation, &b->value));
    g_autofree char *left = words_fold(a->text);
    g_autofree char *right = words_fold(b->text);
    return g_str_equal(left, right);
}

static void add_reading(Given *given, const Candidate *candidate)
{
    if (!given->readings)
        given->readings = g_ptr_array_new_with_free_func(g_free);
    if (candidate->reading == READING_VALUE && given->readings->len < MAX_READINGS &&
        !g_ptr_array_find_with_equal_func(given->readings, candidate->text, g_str_equal, NULL))
        g_ptr_array_add(given->readings, g_strdup(candidate->text));
}

static void take(Given *given, const Candidate *candidate)
{
    const TypedAnswer *answer = candidate->answer;
    given->text = *candidate->text ? g_strdup(candidate->text) : NULL;
    given->place = answer->place;
    given->doubt = message_copy(answer->doubt);
    if (answer->originals)
        given->remark = MESSAGE("collate.date", ARG("text", candidate->text));
}

static void take_rival(Given *given, const Candidate *first, const Candidate *rival)
{
    if (!given->doubt) {
        g_autofree char *one = quote_excerpt(first->text);
        g_autofree char *other = quote_excerpt(rival->text);
        given->doubt = MESSAGE("collate.two-answers", ARG("first", one), ARG("second", other),
                               ARG("place", rival->answer->place));
        g_free(given->text);
        given->text = g_strjoin(" | ", first->text, rival->text, NULL);
        add_reading(given, first);
    }
    add_reading(given, rival);
}

typedef struct {
    bool stated, readable, stated_blank;
} Survey;

static Survey read_candidates(Collation *collation)
{
    Survey survey = {0};
    for (guint i = 0; i < collation->candidates->len; i++) {
        Candidate *each = &g_array_index(collation->candidates, Candidate, i);
        each->reading = answer_read(collation->question, each->text, &each->value, NULL);
        each->reading = each->answer->doubt ? READING_UNREADABLE : each->reading;
        survey.stated |= each->standing == STANDING_STATED;
        survey.stated_blank |= each->standing == STANDING_STATED && each->reading == READING_BLANK;
        survey.readable |= each->standing == STANDING_POSSIBLE && each->reading == READING_VALUE;
    }
    return survey;
}

static bool counts(const Candidate *candidate, Survey survey)
{
    if (candidate->reading == READING_BLANK || candidate->standing == STANDING_NEARBY)
        return false;
    if (candidate->standing == STANDING_STATED || candidate->reading == READING_VALUE ||
        candidate->answer->doubt)
        return true;
    return !survey.stated && !(survey.readable && !has_digit(candidate->text));
}

/* The last few words of a line, if they are the right answer; else NULL. */
static const char *right_ending(const Collation *collation, const char *line)
{
    enum { MAX_WORDS = 4 };
    int words = 0;
    for (const char *at = line + strlen(line); at-- > line && words < MAX_WORDS;) {
        if (*at == ' ' || (at > line && !strchr(" \t:;=)", at[-1])))
            continue;
        Value value;
        if (answer_read(collation->question, at, &value, NULL) == READING_VALUE &&
            is_right(collation, &value))
            return at;
        words++;
    }
    return NULL;
}

static void take_nearby(Given *given, const Candidate *nearby, const char *ending)
{
    g_autofree char *text = quote_excerpt(nearby->text);
    take(given, nearby);
    message_free(given->doubt);
    given->doubt = MESSAGE("collate.nearby", ARG("text", text));
    add_reading(given, ending ? &(Candidate){.text = ending, .reading = READING_VALUE} : nearby);
}

/* Working speaks up where there is no answer, and where it ends in the right one below a wrong one
 * or a blank: that may have been a first step, or been corrected. What stands above a stated answer
 * is the question, with its options. */
static void weigh_working(const Collation *collation, const Candidate *chosen, Survey survey,
                          Given *given)
{
    if (chosen && (chosen->reading != READING_VALUE || is_right(collation, &chosen->value)))
        return;
    for (guint i = collation->candidates->len; i-- > 0 && !given->doubt;) {
        const Candidate *each = &g_array_index(collation->candidates, Candidate, i);
        if (each == chosen || (each->standing == STANDING_STATED && each->reading == READING_BLANK))
            return;
        if (each->standing != STANDING_NEARBY || each->reading == READING_BLANK)
            continue;
        const char *ending = right_ending(collation, each->text);
        if (chosen && ending)
            take_rival(given, chosen, &(Candidate){each->answer, ending, .reading = READING_VALUE});
        else if (!chosen && (ending || !survey.stated_blank))
            take_nearby(given, each, ending);
    }
}

/* A question that seems skipped may have been answered under a mistyped label, or under a title. */
static void search_loose(const Collation *collation, const Submission *submission, Given *given)
{
    for (guint i = 0; i < submission->answers->len && !given->doubt; i++) {
        const TypedAnswer *answer = &g_array_index(submission->answers, TypedAnswer, i);
        if (*answer->label)
            continue;
        const char *ending = right_ending(collation, answer->text);
        if (ending || answer->standing == STANDING_POSSIBLE)
            take_nearby(given, &(Candidate){answer, answer->text}, ending);
    }
}

Given collate(const Submission *submission, const Task *task, guint index, const char *exported)
{
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    Collation collation = {task->questions->pdata[index],
                           task->keys ? task->keys->pdata[index] : NULL, candidates};
    gather(&collation, submission, task, exported);

    Given given = {0};
    const Candidate *all = (const Candidate *)candidates->data, *chosen = NULL;
    if (candidates->len == 1 && all->standing == STANDING_STATED) {
        take(&given, all);
        return given;
    }
    Survey survey = read_candidates(&collation);
    for (guint i = 0; i < candidates->len; i++) {
        if (!counts(&all[i], survey))
            continue;
        if (!chosen)
            take(&given, chosen = &all[i]);
        else if (!agree(&collation, chosen, &all[i]))
            take_rival(&given, chosen, &all[i]);
    }
    weigh_working(&collation, chosen, survey, &given);
    if (!chosen && !survey.stated_blank)
        search_loose(&collation, submission, &given);
    return given;
}
