/* A name is a few words in one style of capitals. Initials or a patronymic make it certain. How
 * much is asked of the words depends on where they stand:
 *
 *     Выполнил студент Иванов И. И.    among other words: a run of capitalised ones
 *     2. Иванов Иван, ИУ7-51           a line of a work: all capitalised, but for numbers
 *     иванов иван                      a cell of a class list: all capitalised, or none */
#include "exam/students/name_shape.h"

#include "base/regex.h"
#include "document/wording.h"
#include "exam/students/line_words.h"
#include "exam/words.h"

bool name_word_is_patronymic(const NameWord *word)
{
    g_autofree char *text = g_ucs4_to_utf8(word->letters, word->length, NULL, NULL, NULL);
    size_t size = strlen(text);
    for (Language language = 0; language < LANGUAGE_COUNT; language++) {
        const char *list = wording_phrase(wording_builtin(language), "name.patronymic-endings");
        for (size_t length; *list; list += length + (list[length] == ' ')) {
            length = strcspn(list, " ");
            if (length <= size && memcmp(text + size - length, list, length) == 0)
                return true;
        }
    }
    return false;
}

bool name_has_patronymic(const char *name)
{
    g_autoptr(NameWords) words = name_words_new(name);
    for (int i = 1; i < words->count; i++)
        if (name_word_is_patronymic(&words->words[i]))
            return true;
    return false;
}

bool name_ends_with_surname(const NameWords *name)
{
    const NameWord *words = name->words;
    return name->count >= 3 && words[0].end[0] != '-' && name_word_is_patronymic(&words[1]) &&
           !name_word_is_patronymic(&words[name->count - 1]);
}

bool name_is_surname_and_initials(const char *name)
{
    return g_regex_match(REGEX("^\\pL{2,} (?: ?\\p{Lu}\\.){1,2}$"), name, 0, NULL);
}

bool name_is_form_of_address(const char *name)
{
    return strchr(name, ' ') == strrchr(name, ' ') && name_has_patronymic(name);
}

static bool is_capitalised(const LineWords *words, int i)
{
    return g_unichar_isupper(g_utf8_get_char(words->start[i]));
}

static bool is_initial(const LineWords *words, int i)
{
    return g_utf8_strlen(words->folded[i], -1) == 1;
}

static bool may_be_in_name(const LineWords *words, int i)
{
    return is_capitalised(words, i) && !strpbrk(words->folded[i], G_CSET_DIGITS "@") &&
           (is_initial(words, i) ||
            (!line_word_is_signing(words, i) && line_word_role(words, i) == ROLE_NONE));
}

/* Only spaces stand between the words of a name, and the full stops of initials. */
static bool follows_closely(const LineWords *words, int i)
{
    const char *gap = words->end[i - 1];
    return gap + strspn(gap, is_initial(words, i - 1) ? ". " : " ") == words->start[i];
}

static Likeness judge_run(const char *run, int count, int initials)
{
    if (count < 2 || count > NAME_MAX_WORDS || initials == count)
        return LIKENESS_NONE;
    bool dotted = initials > 0 && strchr(run, '.');
    return dotted || name_has_patronymic(run) ? LIKENESS_NAME : LIKENESS_CAPITALS;
}

char *name_shape_find(const char *line, Likeness *likeness)
{
    g_auto(LineWords) words = line_words_split(line, NULL);
    char *best = NULL;
    *likeness = LIKENESS_NONE;
    for (int first = 0, end; first < words.count; first = end) {
        end = first + 1;
        if (!may_be_in_name(&words, first))
            continue;
        int initials = is_initial(&words, first);
        while (end < words.count && follows_closely(&words, end) && may_be_in_name(&words, end))
            initials += is_initial(&words, end++);
        const char *stop = words.end[end - 1];
        stop += is_initial(&words, end - 1) && *stop == '.';
        g_autofree char *run = g_strndup(words.start[first], stop - words.start[first]);
        Likeness own = judge_run(run, end - first, initials);
        if (own > *likeness) {
            g_free(best);
            best = g_steal_pointer(&run);
            *likeness = own;
        }
    }
    return best;
}

/* The «GPU» of «У GPU 48 варпов» is no surname. */
static bool is_acronym(const LineWords *words, int i)
{
    enum { LONGEST = 4 };
    size_t capitals = strspn(words->start[i], G_CSET_A_2_Z);
    return capitals > 1 && capitals <= LONGEST && words->start[i] + capitals == words->end[i];
}

LineShape name_shape_of_line(const char *line)
{
    enum { MAX_LINE_BYTES = 600, MOST_WORDS = 4 };
    LineShape shape = {0};
    if (strlen(line) > MAX_LINE_BYTES)
        return shape;
    line += strspn(line, G_CSET_DIGITS ".)*#= \t");
    g_auto(LineWords) words = line_words_split(line, " \t.,:;()_*");
    int count = 0, capitalised = 0;
    bool has_number = false, after_capital = false;
    for (int i = 0; i < words.count; i++) {
        bool has_digit = strpbrk(words.folded[i], G_CSET_DIGITS);
        bool has_letter = words_has_letter(words.folded[i]);
        has_number |= has_digit && !has_letter;
        if (has_digit || !has_letter)
            continue;
        bool capital = is_capitalised(&words, i), may_name = capital && !is_acronym(&words, i);
        shape.capitals_meet |= may_name && after_capital;
        after_capital = may_name;
        /* «С» is a greeting's word in «С уважением», and an initial after a surname. */
        if ((capital && count > 0) || !line_word_is_signing(&words, i)) {
            count++;
            capitalised += capital;
        }
    }
    /* One word and a number, as in «Блоков 4», are a step of a solution. */
    shape.is_short =
        count > (has_number ? 1 : 0) && count <= MOST_WORDS && !strpbrk(line, "=/%+<>");
    shape.name_length = shape.is_short && capitalised == count ? count : 0;
    return shape;
}

int name_shape_length(const char *line)
{
    return name_shape_of_line(line).name_length;
}

static bool has_odd_sign(const char *text)
{
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar c = g_utf8_get_char(text);
        if (!g_unichar_isalpha(c) && !g_unichar_iszerowidth(c) &&
            !g_utf8_strchr(" .,-‐‑–'’`\u00AD", -1, c))
            return true;
    }
    return false;
}

CellShape name_shape_of_cell(const char *text)
{
    if (!words_has_letter(text))
        return SHAPE_NO_LETTERS;
    g_auto(LineWords) words = line_words_split(text, " ");
    if (strpbrk(text, G_CSET_DIGITS ":") || words.count > NAME_MAX_WORDS)
        return SHAPE_PROSE;

    int small = 0; /* words in lower case, other than «оглы» or «фон» */
    for (int i = 0; i < words.count; i++) {
        g_auto(GStrv) parts = words_split(words.folded[i], WORDS_WHOLE_NUMBERS);
        small += g_unichar_islower(g_utf8_get_char(words.start[i])) &&
                 !words_contain(parts, "roster.particles");
    }
    if (small > 0 && small < words.count && !name_has_patronymic(text))
        return SHAPE_PROSE;
    return words.count < 2 || has_odd_sign(text) ? SHAPE_ODD : SHAPE_NAME;
}
