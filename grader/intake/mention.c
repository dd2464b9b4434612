#include "grader/intake/mention.h"

#include "exam/students/name_shape.h"
#include "exam/words.h"
#include "grader/intake/label.h"

enum { MAX_MENTIONS = 100, MAX_LINE_BYTES = 600, SHORTEST_CODE_BYTES = 5 };

/* «№12» heads a task, though some student's id may be 000012. */
static bool is_task_number(const char *text)
{
    Label label;
    return g_str_has_prefix(text, "№") && label_scan(text, &label) && !*label.rest;
}

bool mention_is_code(const char *text)
{
    size_t length = strlen(text);
    return length >= SHORTEST_CODE_BYTES && length <= MAX_LINE_BYTES && !strpbrk(text, " \t=,%") &&
           strpbrk(text, "@0123456789") && !is_task_number(text);
}

bool mention_is_lecturers(const char *line, bool *announced)
{
    bool was_announced = *announced;
    *announced = false;
    if (strlen(line) > MAX_LINE_BYTES)
        return false;
    g_autofree char *folded = words_fold(line);
    g_auto(GStrv) words = words_split(folded, WORDS_WHOLE_NUMBERS);
    if (!words_contain(words, "submission.lecturer-words"))
        return was_announced;
    /* With a tab, it is a row of a table that may have the student in its other column. */
    bool is_title = g_str_has_suffix(line, ":") || words_match(words, "submission.lecturer-words");
    *announced = is_title && !strchr(line, '\t') && !name_shape_of_line(line).capitals_meet;
    return true;
}

static bool is_noted(const Submission *submission, const char *line)
{
    for (guint i = 0; i < submission->mentions->len; i++)
        if (g_str_equal(g_array_index(submission->mentions, Mention, i).text, line))
            return true;
    return false;
}

void mention_note(Submission *submission, const char *line, Message *place, MentionKind kind)
{
    LineShape shape = name_shape_of_line(line);
    if ((shape.capitals_meet || shape.is_short || mention_is_code(line)) &&
        submission->mentions->len < MAX_MENTIONS && !is_noted(submission, line))
        submission_add_mention(submission, line, place, kind);
    else
        message_free(place);
}

void mention_note_heading(Submission *submission, const char *heading)
{
    g_auto(GStrv) lines = g_strsplit(heading ? heading : "", "\n", -1);
    for (char **line = lines; *line; line++)
        mention_note(submission, *line, MESSAGE("submission.top"), MENTION_SIGNATURE);
}

void mention_put_between(Submission *submission)
{
    for (guint i = 0; i < submission->mentions->len; i++)
        g_array_index(submission->mentions, Mention, i).kind = MENTION_BETWEEN;
}
