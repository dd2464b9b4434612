/* A line is cut into words, and two lists say which of them announce the author and which the
 * lecturer. A name is a run of capitalised words that are in neither list:
 *
 *     Выполнил: студент гр. ИУ7-51 Иванов И. И.   Проверил: доц. Петров П. П.
 *     author    author             name           the lecturer's, up to the next author's word
 */
#include "exam/students/byline.h"

#include "exam/students/name.h"
#include "exam/words.h"

#define AUTHOR_WORDS "submission.author-words"
#define LECTURER_WORDS "submission.lecturer-words"
#define SIGNING_WORDS "submission.signing-words"

enum { MAX_WORDS = 80, MAX_NAME_WORDS = 5, MAX_LINES_TO_NAME = 3 };

typedef struct {
    int count;
    const char *start[MAX_WORDS], *end[MAX_WORDS];
    char *folded[MAX_WORDS + 1];
} Words;

static void words_clear(Words *words)
{
    for (int i = 0; i < words->count; i++)
        g_free(words->folded[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Words, words_clear)

static bool is_alphanumeric(const char *at)
{
    return g_unichar_isalnum(g_utf8_get_char(at));
}

/* «ИУ7-51» and «Петров-Водкин» are one word each. */
static void split(const char *line, Words *words)
{
    for (const char *at = line; *at && words->count < MAX_WORDS;) {
        if (!is_alphanumeric(at)) {
            at = g_utf8_next_char(at);
            continue;
        }
        const char *start = at;
        while (is_alphanumeric(at) || (*at && strchr("-'@", *at) && is_alphanumeric(at + 1)))
            at = g_utf8_next_char(at);
        g_autofree char *word = g_strndup(start, at - start);
        words->start[words->count] = start;
        words->end[words->count] = at;
        words->folded[words->count++] = words_fold(word);
    }
}

static bool is_listed(const Words *words, int i, const char *key)
{
    return words_match(words->folded + i, key) > 0;
}

static glong letters(const Words *words, int i)
{
    return g_utf8_strlen(words->folded[i], -1);
}

static bool may_be_in_name(const Words *words, int i)
{
    if (!g_unichar_isupper(g_utf8_get_char(words->start[i])) ||
        strpbrk(words->folded[i], "0123456789@"))
        return false;
    return letters(words, i) == 1 ||
           !(is_listed(words, i, SIGNING_WORDS) || is_listed(words, i, AUTHOR_WORDS) ||
             is_listed(words, i, LECTURER_WORDS));
}

/* Whether the word may be in one name with the word before it. A full stop ends a name, unless it
 * is an initial's. */
static bool follows_closely(const Words *words, int i)
{
    const char *gap = words->end[i - 1];
    return gap + strspn(gap, letters(words, i - 1) == 1 ? ". " : " ") == words->start[i];
}

static Likeness judge(const Words *words, int first, int end, const char *text)
{
    int initials = 0;
    for (int i = first; i < end; i++)
        initials += letters(words, i) == 1;
    if (end - first < 2 || end - first > MAX_NAME_WORDS || initials == end - first)
        return LIKENESS_NONE;
    bool dotted = initials > 0 && strchr(text, '.');
    return dotted || name_has_patronymic(text) ? LIKENESS_NAME : LIKENESS_CAPITALS;
}

static char *find_name(const Words *words, int from, Likeness *likeness)
{
    char *best = NULL;
    *likeness = LIKENESS_NONE;
    for (int first = from, end; first < words->count; first = end) {
        end = first + 1;
        if (!may_be_in_name(words, first))
            continue;
        while (end < words->count && follows_closely(words, end) && may_be_in_name(words, end))
            end++;
        const char *stop = words->end[end - 1];
        stop += letters(words, end - 1) == 1 && *stop == '.';
        g_autofree char *run = g_strndup(words->start[first], stop - words->start[first]);
        Likeness own = judge(words, first, end, run);
        if (own > *likeness) {
            g_free(best);
            best = g_steal_pointer(&run);
            *likeness = own;
        }
    }
    return best;
}

char *byline_find_name(const char *line, Likeness *likeness)
{
    g_auto(Words) words = {0};
    split(line, &words);
    return find_name(&words, 0, likeness);
}

static bool has_name(const Words *words, int from)
{
    Likeness likeness;
    g_free(find_name(words, from, &likeness));
    return likeness != LIKENESS_NONE;
}

static Role role_at(const Words *words, int i)
{
    if (is_listed(words, i, LECTURER_WORDS))
        return ROLE_LECTURER;
    return is_listed(words, i, AUTHOR_WORDS) ? ROLE_AUTHOR : ROLE_NONE;
}

/* «Петров П. П., доцент» */
static bool names_lecturer_first(const Words *words)
{
    int last = words->count - 1;
    for (int i = 0; i < last; i++)
        if (role_at(words, i) != ROLE_NONE)
            return false;
    return last > 0 && role_at(words, last) == ROLE_LECTURER && *words->end[last - 1] == ',' &&
           !strchr(words->end[last], ':');
}

char *byline_cut_lecturer(const char *line, Role *role)
{
    g_auto(Words) words = {0};
    split(line, &words);
    bool starts_cut =
        (*role == ROLE_LECTURER && has_name(&words, 0)) || names_lecturer_first(&words);
    const char *kept_from = starts_cut ? NULL : line; /* NULL within the lecturer's part */
    GString *kept = g_string_new(NULL);
    int turn = 0; /* the word that began the last part */
    for (int i = 0; i < words.count; i++) {
        Role next = role_at(&words, i);
        if (next == ROLE_LECTURER && kept_from) {
            g_string_append_len(kept, kept_from, words.start[i] - kept_from);
            kept_from = NULL;
        } else if (next == ROLE_AUTHOR && !kept_from) {
            kept_from = words.start[i];
        }
        /* «Уважаемый преподаватель!» announces nobody. */
        bool announces = i == 0 || *role != ROLE_NONE || strchr(words.end[i], ':');
        if (next != ROLE_NONE && next != *role && announces) {
            *role = next;
            turn = i;
        }
    }
    if (has_name(&words, turn))
        *role = ROLE_NONE;
    g_string_append(kept, kept_from ? kept_from : "");
    return g_strchomp(g_string_free(kept, FALSE));
}

/* The index of the first word that announces the author; the count when there is none. */
static int find_author_word(const Words *words)
{
    int i = 0;
    while (i < words->count && role_at(words, i) != ROLE_AUTHOR)
        i++;
    return i;
}

char *byline_find_author(const char *text, Likeness *likeness)
{
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
    g_autofree char *likely = NULL;
    int passed = -1; /* lines since the announcement */
    for (char **line = lines; *line && passed < MAX_LINES_TO_NAME; line++) {
        g_auto(Words) words = {0};
        split(*line, &words);
        int from = passed < 0 ? find_author_word(&words) : 0;
        if (passed < 0 && from == words.count)
            continue;
        passed++;
        g_autofree char *name = find_name(&words, from, likeness);
        if (*likeness == LIKENESS_NAME)
            return g_steal_pointer(&name);
        if (!likely)
            likely = g_steal_pointer(&name);
    }
    *likeness = likely ? LIKENESS_CAPITALS : LIKENESS_NONE;
    return g_steal_pointer(&likely);
}

bool byline_is_nameless(const char *text)
{
    g_auto(Words) words = {0};
    split(text, &words);
    bool has_listed = false;
    for (int i = 0; i < words.count; i++) {
        bool listed = is_listed(&words, i, SIGNING_WORDS) || role_at(&words, i) != ROLE_NONE;
        if (!listed && !strpbrk(words.folded[i], "0123456789"))
            return false;
        has_listed |= listed;
    }
    return has_listed;
}
