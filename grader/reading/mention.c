#include "grader/reading/mention.h"

#include "exam/words.h"

enum { MAX_MENTIONS = 100, MAX_LINE_BYTES = 600, MAX_NAME_WORDS = 4 };

typedef struct {
    int words, capitalised;
    bool capitals_meet; /* in two words side by side */
    bool has_signs;     /* or digits, other than a list's number */
} Shape;

static Shape shape_of(const char *text)
{
    Shape shape = {0};
    bool in_word = false, after_capitalised = false;
    for (const char *at = text + strspn(text, "0123456789.) \t"); *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        bool letter = g_unichar_isalpha(c);
        if (letter && !in_word) {
            bool capitalised = g_unichar_isupper(c);
            shape.words++;
            shape.capitalised += capitalised;
            shape.capitals_meet |= capitalised && after_capitalised;
            after_capitalised = capitalised;
        }
        shape.has_signs |= !letter && !g_utf8_strchr(" \t.,:;-–—'*#_=", -1, c);
        in_word = letter;
    }
    return shape;
}

static bool is_short(Shape shape)
{
    return shape.words > 0 && shape.words <= MAX_NAME_WORDS && !shape.has_signs;
}

int mention_count_words(const char *text)
{
    Shape shape = shape_of(text);
    return is_short(shape) && shape.capitalised == shape.words ? shape.words : 0;
}

static bool may_name_student(const char *line)
{
    Shape shape = shape_of(strlen(line) <= MAX_LINE_BYTES ? line : "");
    if (!shape.capitals_meet && !is_short(shape))
        return false;
    g_autofree char *folded = words_fold(line);
    g_auto(GStrv) words = words_split(folded, WORDS_WHOLE_NUMBERS);
    return !words_contain(words, "submission.lecturer-words");
}

static bool is_noted(const Submission *submission, const char *line)
{
    for (guint i = 0; i < submission->mentions->len; i++)
        if (g_str_equal(g_array_index(submission->mentions, Mention, i).text, line))
            return true;
    return false;
}

void mention_note(Submission *submission, const char *line, Message *place, bool signs)
{
    if (submission->mentions->len < MAX_MENTIONS && may_name_student(line) &&
        !is_noted(submission, line))
        submission_add_mention(submission, line, place, signs);
    else
        message_free(place);
}

void mention_unsign(Submission *submission)
{
    for (guint i = 0; i < submission->mentions->len; i++)
        g_array_index(submission->mentions, Mention, i).signs = false;
}
