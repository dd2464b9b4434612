#include "grader/reading/inline_parts.h"

#include "grader/intake/label.h"

const char *inline_parts_numbered(const Position *position, const Marker *marker)
{
    bool is_heading = (marker->type == MARKER_TASK || marker->type == MARKER_NUMBER) &&
                      position->task != NONE && position->ask == NONE &&
                      position->step.type == MARKER_NONE;
    if (!is_heading || label_find_answer_word(marker->rest))
        return NULL;
    return marker_find_parts(marker->rest, position->guide->sections[position->task].count);
}

/* «3.1 а) 28 б) 62,5%», or the same without «а)»: the label's own answer, and then the next part.
 */
static const char *find_next_letter(const Position *position, const char *passage)
{
    const Ask *ask = &position->guide->asks[position->ask];
    int part = position->ask - position->guide->sections[ask->task].first + 1;
    const char *next = marker_find_letter(passage, part);
    if (!next || ask_is_choice(ask))
        return NULL;
    Marker own = marker_scan(passage);
    bool is_lettered = own.type == MARKER_LETTER && own.part == part;
    const char *start = is_lettered ? own.rest : passage;
    g_autofree char *answer = g_strstrip(g_strndup(start, next - start));
    answer[strcspn(answer, ";")] = '\0';
    if (answer_read(ask->question, answer, &(Value){0}, NULL) != READING_VALUE)
        return NULL;
    return is_lettered ? passage : next;
}

/* Without a heading, a number before the letters may be that of another task. In a task with one
 * question, a letter names an option. */
const char *inline_parts_lettered(const Position *position, const Marker *marker,
                                  const char *passage)
{
    if (position->task == NONE || marker->type == MARKER_LETTER ||
        position->guide->sections[position->task].count < 2)
        return NULL;
    if (position->ask != NONE)
        return marker->type == MARKER_LABEL ? find_next_letter(position, passage) : NULL;
    const char *letter = marker_find_letter(passage, 0);
    bool after_number = letter && letter > passage + strcspn(passage, "0123456789");
    bool after_answer_word = letter && label_find_answer_word(passage) == letter;
    return after_answer_word || (after_number && marker->type == MARKER_NONE) ? NULL : letter;
}
