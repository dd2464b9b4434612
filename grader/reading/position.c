#include "grader/reading/position.h"

#include "exam/words.h"
#include "grader/reading/paragraphs.h"

enum { MAX_TITLE_WORDS = 7 };

Position position_start(const Guide *guide, bool *has_section, bool flat)
{
    return (Position){guide, has_section, flat, NONE, NONE, .last_task = NONE};
}

bool position_seems_flat(const Position *position)
{
    const Guide *guide = position->guide;
    enum { MOST_CLOSING_SECTIONS = 3 }; /* «4. Вывод», «5. Литература» */
    int last = position->heading.number;
    bool is_far = last > guide->section_count + MOST_CLOSING_SECTIONS && last < guide->ask_count;
    return (last == guide->ask_count || is_far) && guide_find_task(guide, last) == NONE;
}

static void open_task(Position *position, int task, bool has_text)
{
    /* Under «Ответы» at the very top, a bare heading starts the working itself. */
    bool repeats = task != NONE && position->has_section[task];
    if (position->region == REGION_ASIDE || !(has_text || repeats))
        position->region = REGION_BODY;
    if (task != NONE)
        position->has_section[task] = true;
    position->task = position->last_task = task;
    position->ask = NONE;
    position->step = (Marker){0};
}

void position_go_to(Position *position, int ask)
{
    int task = position->guide->asks[ask].task;
    if (task != position->task || position->region == REGION_ASIDE)
        open_task(position, task, true);
    position->ask = ask;
}

static bool is_about(const Section *section, char *const *words, int within)
{
    for (int i = 0; i < within && words[i]; i++)
        if (word_list_match(section->topic, words + i, NULL))
            return true;
    return false;
}

static bool has_topic(const Position *position, const Marker *marker)
{
    int task = guide_find_task(position->guide, marker->number);
    g_auto(GStrv) words = words_of(marker->rest, WORDS_DECIMALS);
    return task != NONE && is_about(&position->guide->sections[task], words, 4);
}

static bool continues(const Marker *last, const Marker *marker)
{
    return last->type == marker->type && last->separator == marker->separator &&
           marker->number == last->number + 1;
}

/* Among labels, a task with one question may have its number alone: "3.2", "4.", "5.1". */
static bool is_next_single(const Position *position, const Marker *marker)
{
    int task = guide_find_task(position->guide, marker->number);
    return task != NONE && task == position->task + 1 && !continues(&position->step, marker) &&
           position->guide->sections[task].count == 1;
}

/* «2 конфликтов нет» answers the second task, where «2 конфликта» is itself an answer. */
static bool answers_next_task(const Position *position, const Marker *marker)
{
    const Guide *guide = position->guide;
    int task = guide_find_task(guide, marker->number);
    return task != NONE && task == position->task + 1 && !position->has_section[task] &&
           answer_read(guide->asks[guide->sections[task].first].question, marker->rest, &(Value){0},
                       NULL) == READING_VALUE;
}

/* A bare number opens a task if its title says so, or if it is written as the last heading was. */
static bool is_heading(const Position *position, const Marker *marker)
{
    const Marker *last = &position->heading;
    bool topical = has_topic(position, marker);
    if (marker->separator == ' ' && (topical || last->separator == ' ') &&
        answers_next_task(position, marker))
        return true;
    if (marker->separator == ' ' && last->type == MARKER_LABEL && is_next_single(position, marker))
        return g_ascii_isdigit(*marker->rest);
    if (marker->separator == ' ' || !marker->separator)
        return topical && g_unichar_isupper(g_utf8_get_char(marker->rest));
    if (position->region == REGION_SUMMARY)
        return true;
    if (last->type == MARKER_LABEL)
        return is_next_single(position, marker);
    if (last->type == MARKER_TASK)
        return false;
    if (topical)
        return marker->number != last->number;
    if (continues(&position->step, marker) || position->region == REGION_ASIDE)
        return false;
    if (last->type == MARKER_NONE)
        return position->task == NONE;
    bool exists = guide_find_task(position->guide, marker->number) != NONE;
    return continues(last, marker) ||
           (exists && marker->number > last->number && marker->separator == last->separator);
}

static Move follow_heading(Position *position, const Marker *marker)
{
    const Guide *guide = position->guide;
    if (position->heading.type != MARKER_LABEL || marker->type != MARKER_NUMBER)
        position->heading = *marker;
    if (position->flat && marker->number <= guide->ask_count) {
        position_go_to(position, marker->number - 1);
        position->step = (Marker){0};
        return MOVE_PART;
    }
    open_task(position, guide_find_task(guide, marker->number), *marker->rest);
    return MOVE_TASK;
}

static Move follow_part(Position *position, int task, int part)
{
    int ask = guide_find_part(position->guide, task, part);
    if (ask == NONE)
        return MOVE_STEP;
    position_go_to(position, ask);
    return MOVE_PART;
}

/* Whether "1)" or "1." with nothing after it may be the first item of a list, and not the answer.
 */
static bool may_start_list(const Position *position, const Marker *marker, bool awaited)
{
    if (marker->number != 1 || position->task == NONE)
        return false;
    bool is_asked_for = awaited || position->ask != NONE;
    if (marker->separator == '.')
        return position->has_dotted_steps && !is_asked_for;
    int ask = MAX(position->ask, position->guide->sections[position->task].first);
    return !is_asked_for || !ask_is_choice(&position->guide->asks[ask]);
}

/* "2)" with nothing after it is an empty item if "1)" came before. Under a label, that "1)" may
 * have been another question's. */
static Move follow_empty_item(Position *position, const Marker *marker, bool awaited)
{
    bool follows = continues(&position->step, marker) && !awaited;
    if (!follows && !may_start_list(position, marker, awaited))
        return MOVE_NONE;
    position->step = *marker;
    return follows && position->ask == NONE ? MOVE_STEP : MOVE_LONE;
}

static Move follow_number(Position *position, const Marker *marker, bool awaited)
{
    /* After «Ответ:», "1)" and "2)" are its parts, where "3)" alone is an option. */
    bool is_part = position->step.part ? continues(&position->step, marker)
                                       : awaited && marker->number == 1 && position->ask == NONE &&
                                             marker->separator != ' ';
    int task = position->task;
    if (is_part && task != NONE && position->guide->sections[task].count > 1 &&
        follow_part(position, task, marker->number) == MOVE_PART) {
        position->step = *marker;
        position->step.part = marker->number;
        return *marker->rest || marker->number > 1 ? MOVE_PART : MOVE_LONE;
    }
    /* In a table with columns for the task and the part, the task's cell may be left empty. */
    bool is_next_row = position->step.type == MARKER_LABEL && marker->separator == '\t' &&
                       marker->number == position->step.part + 1 && !g_ascii_isdigit(*marker->rest);
    if (is_next_row && follow_part(position, task, marker->number) == MOVE_PART) {
        position->step.part = marker->number;
        return MOVE_PART;
    }
    bool is_answer = awaited && position->region != REGION_SUMMARY && task != NONE;
    if (!is_answer && is_heading(position, marker))
        return follow_heading(position, marker);
    if (marker->separator != '.' && marker->separator != ')')
        return MOVE_NONE;
    if (!*marker->rest)
        return follow_empty_item(position, marker, awaited);
    if (is_answer)
        return MOVE_NONE;
    position->step = *marker;
    position->has_dotted_steps |= marker->separator == '.';
    return MOVE_STEP;
}

/* "1.5" may be a number, and "1.3 Результат" a step of a task that has two questions. */
static Move follow_label(Position *position, const Marker *marker, bool awaited)
{
    int task = guide_find_task(position->guide, marker->number);
    int ask = guide_find_part(position->guide, task, marker->part);
    bool titled = g_unichar_isupper(g_utf8_get_char(marker->rest));
    bool in_order =
        ask != NONE && (task == position->task ? ask > position->ask : task > position->task);
    /* In a work that goes by labels, a skipped question may be answered at the end. */
    bool is_late = ask != NONE && position->heading.type == MARKER_LABEL && !awaited &&
                   marker->separator == ' ' &&
                   (!position->has_section[task] || g_ascii_isdigit(*marker->rest));
    if (task == NONE ||
        !(marker->firm || titled || is_late || marker->separator == '.' ||
          (in_order && !(awaited && task == position->task && ask != position->ask + 1))))
        return MOVE_NONE;
    if (position->heading.type == MARKER_NONE)
        position->heading = (Marker){MARKER_LABEL};
    if (ask != NONE) {
        position_go_to(position, ask);
        position->step = marker->separator == '\t' ? *marker : position->step;
        return MOVE_PART;
    }
    open_task(position, task, true);
    return MOVE_STEP;
}

Move position_follow(Position *position, const Marker *marker, bool awaited)
{
    switch (marker->type) {
    case MARKER_TASK:
        return follow_heading(position, marker);
    case MARKER_NUMBER:
        return follow_number(position, marker, awaited);
    case MARKER_LABEL:
        return follow_label(position, marker, awaited);
    case MARKER_LETTER:
        return follow_part(position, position->last_task, marker->part);
    default:
        return MOVE_NONE;
    }
}

/* A sentence that gives an answer, as
 * «Конфликтов нет» does, is no title: so every word must be the topic's, or one that titles use. */
static bool is_title_of(const Section *section, char *const *words)
{
    int at = 0;
    for (int count = 1; words[at] && count > 0; at += count)
        count = MAX(word_list_match(section->topic, words + at, NULL),
                    words_match(words + at, "reading.title-words"));
    return !words[at] && is_about(section, words, at);
}

/* The first task on that subject that has no section yet. */
static int find_titled_task(const Position *position, char *const *words)
{
    for (int task = 0; task < position->guide->section_count; task++)
        if (is_title_of(&position->guide->sections[task], words) && !position->has_section[task])
            return task;
    return NONE;
}

const char *position_skip_title(const Position *position, const char *text)
{
    const char *end = paragraph_sentence_end(text);
    g_autofree char *title = g_strndup(text, end - text);
    g_auto(GStrv) words = words_of(title, WORDS_DECIMALS);
    return position->task != NONE && is_title_of(&position->guide->sections[position->task], words)
               ? end
               : text;
}

/* «Часть II. Пояснения» */
static const char *skip_part_number(const char *text)
{
    const char *rest = paragraph_sentence_end(text);
    g_autofree char *start = g_strndup(text, rest - text);
    g_auto(GStrv) words = words_of(start, WORDS_DECIMALS);
    return g_strv_length(words) == 2 && words_match(words, "reading.part-words") ? rest : text;
}

const char *position_follow_title(Position *position, const char *text)
{
    text = skip_part_number(text);
    const char *end = MIN(paragraph_sentence_end(text), text + strcspn(text, ":"));
    g_autofree char *title = g_strndup(text, MIN((size_t)(end - text), strcspn(text, "(")));
    g_auto(GStrv) words = words_of(title, WORDS_DECIMALS);
    int count = (int)g_strv_length(words), line = 0;
    const char *rest = end + strspn(end, ": ");
    if (count == 0 || count > MAX_TITLE_WORDS)
        return NULL;
    if (words_match_line(words, "reading.regions", &line) == count) {
        position->region = (WorkRegion)line;
        position->task = position->ask = NONE;
        position->step = (Marker){0};
        return rest;
    }
    int task = text[strlen(title)] == '(' ? NONE : find_titled_task(position, words);
    if (task == NONE || (position->task != NONE &&
                         is_about(&position->guide->sections[position->task], words, count)))
        return NULL;
    open_task(position, task, *rest);
    return *end == ':' ? text : rest; /* «Заполняемость: 75%» says what its number is */
}
