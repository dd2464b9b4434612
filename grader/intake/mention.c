#include "grader/intake/mention.h"

#include "exam/words.h"

enum { MAX_MENTIONS = 100, MAX_LINE_BYTES = 600, MAX_NAME_WORDS = 4, SHORTEST_CODE_BYTES = 5 };

typedef struct {
    int words, capitalised; /* without numbers, groups and greetings */
    int numbers;
    bool capitals_meet; /* in two words side by side */
    bool has_arithmetic;
} NameShape;

static bool is_greeting(const char *word)
{
    g_autofree char *lower = g_utf8_strdown(word, -1);
    return words_match((char *[]){lower, NULL}, "submission.signing-words") > 0;
}

/* «У GPU 48 варпов» names nobody. */
static bool is_acronym(const char *word)
{
    enum { LONGEST = 4 };
    size_t capitals = strspn(word, G_CSET_A_2_Z);
    return capitals > 1 && capitals <= LONGEST && !word[capitals];
}

static NameShape shape_of(const char *text)
{
    if (strlen(text) > MAX_LINE_BYTES)
        return (NameShape){0};
    text += strspn(text, "0123456789.)*#= \t");
    g_auto(GStrv) pieces = g_strsplit_set(text, " \t.,:;()_*", -1);
    NameShape shape = {.has_arithmetic = strpbrk(text, "=/%+<>")};
    bool after_capital = false;
    for (char **piece = pieces; *piece; piece++) {
        bool has_digit = strpbrk(*piece, "0123456789");
        shape.numbers += has_digit && !words_has_letter(*piece);
        if (has_digit || !words_has_letter(*piece))
            continue;
        bool capital = g_unichar_isupper(g_utf8_get_char(*piece));
        bool may_name = capital && !is_acronym(*piece);
        shape.capitals_meet |= may_name && after_capital;
        after_capital = may_name;
        /* «С» is a greeting's word in «С уважением», and an initial after a surname. */
        if (shape.words <= MAX_NAME_WORDS && !(is_greeting(*piece) && (!capital || !shape.words))) {
            shape.words++;
            shape.capitalised += capital;
        }
    }
    return shape;
}

/* «Блоков 4» is working. */
static bool is_short(NameShape shape)
{
    return shape.words > (shape.numbers > 0) && shape.words <= MAX_NAME_WORDS &&
           !shape.has_arithmetic;
}

int mention_name_length(const char *text)
{
    NameShape shape = shape_of(text);
    return is_short(shape) && shape.capitalised == shape.words ? shape.words : 0;
}

bool mention_is_code(const char *text)
{
    size_t length = strlen(text);
    return length >= SHORTEST_CODE_BYTES && length <= MAX_LINE_BYTES && !strpbrk(text, " \t=,%") &&
           strpbrk(text, "@0123456789");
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
    *announced = is_title && !strchr(line, '\t') && !shape_of(line).capitals_meet;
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
    NameShape shape = shape_of(line);
    if ((shape.capitals_meet || is_short(shape) || mention_is_code(line)) &&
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
