/* A number in a list of answers may be a task's, a part's, or a question's when they are numbered
 * straight through, or it may be the answer; and any answer may be left out:
 *
 *     1)              1. 1) 9 2) 3) 28%        1 8; 3; 37,5%
 *     1) 50%          2. 4                     2 конфликтов нет
 *     2)
 *     2) 16
 *
 * No line says by itself which it is, so every way to read the whole list is tried. A way holds if
 * its numbers rise, each level is numbered in one style, and each answer is of its question's type.
 * The key plays no part. An answer is certain when all the ways that hold agree on it.
 *
 * The search goes depth first and remembers the states that it has met, so it is not exponential.
 * An answer is noted on the way back, once the rest of the list is known to hold. */
#include "grader/reading/answer_list.h"

#include "base/array.h"
#include "exam/words.h"
#include "grader/intake/label.h"
#include "grader/reading/list_mark.h"
#include "grader/reading/position.h"

enum { MOST_LINES = 400, LONGEST_LINE_BYTES = 600, MOST_WORDS_OF_AMOUNT = 3 };

/* A real list takes some hundreds. A table of data that takes more is read line by line. */
enum { MOST_TRIES = 10000 };

typedef enum {
    EXPECT_MARK,
    EXPECT_ANSWER, /* to `next`, or a later mark */
    EXPECT_TASK,   /* its parts, or its answers with no marks */
    EXPECT_MORE,   /* of those answers, up to the task's last */
} Expecting;

/* All are ints, so that states compare as bytes. A style is a ListMark's, and 0 until it is met. */
typedef struct {
    int line, offset;
    int task, next; /* no question before `next` can be answered any more */
    int expecting;
    int task_style, part_style, through_style;
    int has_labels;
} ListState;

typedef struct {
    const Guide *guide;
    const Paragraph *lines;
    int count;
    GHashTable *holds; /* by the GBytes of a ListState */
    GArray *answers;
    bool *may_be_blank; /* by question */
    int tries;          /* of a text as an answer */
} ListSearch;

static bool holds(ListSearch *search, ListState state);

static const char *text_at(const ListSearch *search, const ListState *state)
{
    return search->lines[state->line].text + state->offset;
}

static ListState moved_to(const ListSearch *search, ListState state, const char *at)
{
    at += strspn(at, " \t");
    state.offset = *at ? (int)(at - search->lines[state.line].text) : 0;
    state.line += !*at;
    return state;
}

static void note_blanks(ListSearch *search, int from, int to)
{
    for (int ask = from; ask < to; ask++)
        search->may_be_blank[ask] = true;
}

static void note_answer(ListSearch *search, int ask, const char *text, int line)
{
    ARRAY_FOREACH (const ListedAnswer, answer, search->answers)
        if (answer->ask == ask && g_str_equal(answer->text, text))
            return;
    ListedAnswer answer = {ask, g_strdup(text), search->lines[line].place};
    g_array_append_val(search->answers, answer);
}

/* Goes on after a mark, with `to` at the question that it leads to. */
static bool holds_from_mark(ListSearch *search, const ListState *from, ListState to, int ask,
                            const char *rest)
{
    if (ask == NONE || ask < from->next + (from->expecting == EXPECT_ANSWER))
        return false;
    to.next = ask;
    if (!holds(search, moved_to(search, to, rest)))
        return false;
    note_blanks(search, from->next, ask);
    return true;
}

static bool adopt_style(int *style, const ListMark *mark)
{
    bool suits = !*style || *style == mark->style;
    *style = mark->style;
    return suits;
}

static bool holds_as_task(ListSearch *search, const ListState *state, const ListMark *mark)
{
    ListState to = *state;
    to.task = guide_find_task(search->guide, mark->number);
    to.expecting = EXPECT_TASK;
    bool has_no_tasks = state->through_style && state->task == NONE;
    if (to.task <= state->task || has_no_tasks || !adopt_style(&to.task_style, mark))
        return false;
    const char *rest =
        position_skip_title(&(Position){.guide = search->guide, .task = to.task}, mark->rest);
    return holds_from_mark(search, state, to, search->guide->sections[to.task].first, rest);
}

static bool holds_as_part(ListSearch *search, const ListState *state, const ListMark *mark)
{
    ListState to = *state;
    to.expecting = EXPECT_ANSWER;
    to.has_labels |= mark->style == LIST_LABEL;
    if (mark->style == LIST_LABEL)
        to.task = guide_find_task(search->guide, mark->number);
    else if (mark->style != LIST_LETTER && (to.through_style || !adopt_style(&to.part_style, mark)))
        return false;
    int ask = guide_find_part(search->guide, to.task, mark->part ?: mark->number);
    /* In a task with one question, a letter names an option. */
    if (ask != NONE && mark->style == LIST_LETTER && search->guide->sections[to.task].count == 1)
        return false;
    return holds_from_mark(search, state, to, ask, mark->rest);
}

static bool holds_as_through(ListSearch *search, const ListState *state, const ListMark *mark)
{
    const Guide *guide = search->guide;
    ListState to = *state;
    to.expecting = EXPECT_ANSWER;
    int ask = mark->number - 1;
    return ask < guide->ask_count && (to.task == NONE || guide->asks[ask].task == to.task) &&
           !to.part_style && adopt_style(&to.through_style, mark) &&
           holds_from_mark(search, state, to, ask, mark->rest);
}

static bool holds_as_mark(ListSearch *search, const ListState *state)
{
    ListMark mark = list_mark_scan(text_at(search, state));
    bool is_number = list_mark_is_number(&mark);
    if (!mark.style || (state->offset > 0 && !list_mark_may_be_inline(&mark)))
        return false;
    bool as_task = (is_number || mark.style == LIST_HEADING) && holds_as_task(search, state, &mark);
    bool as_part = mark.style != LIST_HEADING && holds_as_part(search, state, &mark);
    bool as_through = is_number && holds_as_through(search, state, &mark);
    return as_task || as_part || as_through;
}

static bool is_in_use(const ListState *state, int style)
{
    return style == state->task_style || style == state->part_style ||
           style == state->through_style;
}

/* "2)" may name an option, "2." end a sentence and "6.2" be a number; but not where the list's next
 * mark would look just so. */
static bool looks_like_mark(const Guide *guide, const ListState *state, int ask, const char *text)
{
    ListMark mark = list_mark_scan(text);
    switch (mark.style) {
    case LIST_LETTER:
        return guide->sections[guide->asks[ask].task].count > 1;
    case LIST_LABEL:
        return state->offset == 0 && state->has_labels &&
               guide_find_part(guide, guide_find_task(guide, mark.number), mark.part) == ask + 1;
    case ' ':
        return state->offset == 0 && *mark.rest && is_in_use(state, mark.style);
    case ')':
    case '.':
        return *mark.rest || is_in_use(state, mark.style) ||
               (mark.style == ')' && !ask_is_choice(&guide->asks[ask]));
    default:
        return false;
    }
}

/* Whether the text runs over a mark or a semicolon, and so holds another question's answer. */
static bool runs_over(const Ask *ask, const char *text)
{
    const char *gap = text + strcspn(text, " \t");
    return (strchr(gap, ')') && !strchr(text, '(')) ||
           (strchr(text, ';') && ask->question->type != &answer_choices);
}

/* «Варпов 8» and «8 варпов в каждом блоке» read as numbers, but are steps of the working. */
static bool is_terse(const Ask *ask, const char *text)
{
    if (ask->question->options->len > 0 || !words_has_letter(text))
        return true;
    g_auto(GStrv) words = words_of(text, WORDS_DECIMALS);
    return words_is_number(*words) && g_strv_length(words) <= MOST_WORDS_OF_AMOUNT;
}

/* A remark in brackets may follow an answer. Whether it is a hedge is for the next step to say. */
static char *without_remark(const char *text)
{
    const char *remark = strstr(text, " (");
    bool has_remark = remark && g_str_has_suffix(text, ")") && words_has_letter(remark) &&
                      strchr(remark, ')') == strrchr(remark, ')');
    return g_strndup(text, has_remark ? (gsize)(remark - text) : strlen(text));
}

/* `text`, which ends at `end`, as the answer to `ask`. */
static bool holds_with_answer(ListSearch *search, const ListState *state, ListState to, int ask,
                              const char *text, const char *end)
{
    const Ask *asked = &search->guide->asks[ask];
    g_autofree char *bare = without_remark(text);
    if (looks_like_mark(search->guide, state, ask, bare) || runs_over(asked, bare) ||
        !is_terse(asked, bare))
        return false;
    Reading reading = answer_read(asked->question, bare, &(Value){0}, NULL);
    if (reading == READING_UNREADABLE || !holds(search, moved_to(search, to, end)))
        return false;
    if (reading == READING_VALUE || !g_str_equal(bare, text))
        note_answer(search, ask, text, state->line);
    note_blanks(search, state->next, ask + (reading == READING_BLANK));
    note_blanks(search, ask + 1, to.next);
    return true;
}

/* With no marks of parts, a task has all of its answers in order, or just one of them. */
static bool holds_up_to(ListSearch *search, const ListState *state, const char *end)
{
    const char *start = text_at(search, state);
    g_autofree char *text = g_strndup(start, end - start - (strchr(",;", end[-1]) != NULL));
    const Section *section = &search->guide->sections[search->guide->asks[state->next].task];
    int task_end = section->first + section->count;

    ListState to = *state;
    to.next++;
    bool has_more = state->expecting != EXPECT_ANSWER && to.next < task_end;
    to.expecting = has_more ? EXPECT_MORE : EXPECT_MARK;
    bool held = holds_with_answer(search, state, to, state->next, text, end);

    to.next = task_end;
    to.expecting = EXPECT_MARK;
    for (int ask = state->next; has_more && state->expecting == EXPECT_TASK && ask < task_end;
         ask++)
        held |= holds_with_answer(search, state, to, ask, text, end);
    return held;
}

static bool holds_as_answer(ListSearch *search, const ListState *state)
{
    bool held = false;
    for (const char *end = text_at(search, state); *end && search->tries++ < MOST_TRIES;) {
        end += strspn(end, " \t");
        end += strcspn(end, " \t");
        held |= holds_up_to(search, state, end);
    }
    return held;
}

static bool holds(ListSearch *search, ListState state)
{
    if (state.line == search->count) {
        if (state.expecting != EXPECT_MORE)
            note_blanks(search, state.next, search->guide->ask_count);
        return state.expecting != EXPECT_MORE;
    }
    g_autoptr(GBytes) key = g_bytes_new(&state, sizeof state);
    void *known;
    if (g_hash_table_lookup_extended(search->holds, key, NULL, &known))
        return known;
    bool as_mark = state.expecting != EXPECT_MORE && holds_as_mark(search, &state);
    bool as_answer = state.expecting != EXPECT_MARK && holds_as_answer(search, &state);
    g_hash_table_insert(search->holds, g_steal_pointer(&key),
                        GINT_TO_POINTER(as_mark || as_answer));
    return as_mark || as_answer;
}

static bool has_working(const Paragraph *paragraphs, guint count)
{
    for (const Paragraph *line = paragraphs; line < paragraphs + count; line++)
        if (strchr(line->text, '=') || strlen(line->text) > LONGEST_LINE_BYTES ||
            label_find_answer_word(line->text))
            return true;
    return false;
}

/* Answers in a column, with no numbers before them, may start with what looks like one. */
static bool may_be_unnumbered(const Paragraph *paragraphs, guint count)
{
    for (const Paragraph *line = paragraphs; line < paragraphs + count; line++) {
        ListMark mark = list_mark_scan(line->text);
        if (mark.style && (mark.style != ' ' || *mark.rest))
            return false;
    }
    return list_mark_scan(paragraphs->text).number > 1;
}

static void answer_clear(void *answer)
{
    g_free(((ListedAnswer *)answer)->text);
}

static int by_ask(const void *a, const void *b)
{
    return ((const ListedAnswer *)a)->ask - ((const ListedAnswer *)b)->ask;
}

GArray *answer_list_read(const Guide *guide, const Paragraph *paragraphs, guint count)
{
    if (count > MOST_LINES || has_working(paragraphs, count) ||
        may_be_unnumbered(paragraphs, count))
        return NULL;
    g_autoptr(GHashTable) known =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_autoptr(GArray) answers = ARRAY_NEW(ListedAnswer, answer_clear);
    g_autofree bool *may_be_blank = g_new0(bool, guide->ask_count);
    ListSearch search = {guide, paragraphs, (int)count, known, answers, may_be_blank};
    if (!holds(&search, (ListState){.task = NONE, .expecting = EXPECT_MARK}) ||
        search.tries >= MOST_TRIES)
        return NULL;
    if (answers->len == 0 && count <= 2) /* a heading and an empty item are better read as lines */
        return NULL;

    g_array_sort(answers, by_ask);
    ListedAnswer *all = (ListedAnswer *)answers->data;
    for (guint i = 0; i < answers->len; i++) {
        bool has_rival = (i > 0 && all[i - 1].ask == all[i].ask) ||
                         (i + 1 < answers->len && all[i + 1].ask == all[i].ask);
        all[i].is_certain = !has_rival && !may_be_blank[all[i].ask];
    }
    return g_steal_pointer(&answers);
}

/* Below a number with nothing after it, such a line is that number's answer. */
static bool is_postscript(const Paragraph *line)
{
    return line->start == MARKER_NONE && g_unichar_isalpha(g_utf8_get_char(line->text)) &&
           !strchr(line->text, '=') && !label_find_answer_word(line->text) &&
           *marker_scan(line[-1].text).rest;
}

GArray *answer_list_read_work(const Guide *guide, const Paragraph *paragraphs, guint *count)
{
    for (;; --*count) {
        GArray *answers = answer_list_read(guide, paragraphs, *count);
        if (answers || *count < 2 || !is_postscript(paragraphs + *count - 1))
            return answers;
    }
}
