#include "exam/words.h"

#include "base/letters.h"
#include "exam/word_list.h"

/* 0 for one that is left out. */
static inline gunichar fold_character(gunichar c)
{
    enum { SMALL_IE = 0x435, SMALL_IO = 0x451, MINUS_SIGN = 0x2212 };
    if (letter_is_plain(c))
        return letter_lower(c);
    if (c == ' ' || g_unichar_isspace(c))
        return ' ';
    if (c == '`' || g_unichar_type(c) == G_UNICODE_FORMAT)
        return 0;
    if (g_unichar_type(c) == G_UNICODE_DASH_PUNCTUATION || c == MINUS_SIGN)
        return '-';
    c = g_unichar_tolower(c);
    return c == SMALL_IO ? SMALL_IE : c;
}

char *words_fold(const char *text)
{
    g_autofree char *mended = letters_are_composed(text) ? NULL : letters_compose(text);
    const char *composed = mended ?: text;
    /* A small letter may take three bytes where its capital took two. */
    char *folded = g_malloc(2 * strlen(composed) + 1), *end = folded;
    for (const char *at = composed; *at; at = g_utf8_next_char(at)) {
        gunichar c = fold_character(letter_at(at));
        bool spare_space = c == ' ' && (end == folded || end[-1] == ' ');
        if (c && !spare_space)
            end = letter_put(end, c);
    }
    while (end > folded && strchr(" .", end[-1]))
        end--;
    *end = '\0';
    return folded;
}

static size_t count_digits(const char *at)
{
    return strspn(at, "0123456789");
}

static bool starts_decimals(const char *at)
{
    return (*at == '.' || *at == ',') && g_ascii_isdigit(at[1]);
}

static const char *skip_number(const char *at, WordsNumbers numbers)
{
    bool may_have_groups = *at != '0' && count_digits(at) <= 3;
    at += count_digits(at);
    while (may_have_groups && *at == ' ' && count_digits(at + 1) == 3)
        at += 4;
    if (numbers == WORDS_DECIMALS && starts_decimals(at))
        at += 1 + count_digits(at + 1);
    return at;
}

static bool is_punctuation(const char *at, bool after_number, bool starts_word)
{
    if (*at != '-')
        return letter_is_one_of(at, " .,:;!_()[]{}«»\"“”„'");
    bool joins_numbers = after_number && g_ascii_isdigit(at[at[1] == ' ' ? 2 : 1]);
    return !joins_numbers && !(starts_word && g_ascii_isdigit(at[1]));
}

static WordsGap gap_of(char punctuation)
{
    static const struct {
        const char *signs;
        WordsGap gap;
    } gaps[] = {{" ", GAP_SPACE}, {",", GAP_COMMA},   {";", GAP_SEMICOLON}, {":", GAP_COLON},
                {"-", GAP_DASH},  {"([{", GAP_OPENS}, {")]}", GAP_CLOSES},  {".", GAP_STOP}};
    for (size_t i = 0; i < G_N_ELEMENTS(gaps); i++)
        if (strchr(gaps[i].signs, punctuation))
            return gaps[i].gap;
    return 0;
}

GStrv words_split_with_gaps(const char *folded, WordsNumbers numbers, GByteArray *gaps)
{
    GPtrArray *words = g_ptr_array_new();
    bool after_number = false;
    guint8 gap = 0;
    for (const char *at = folded, *end; *at; at = end) {
        bool starts_word = at == folded || strchr(" (", at[-1]);
        if (g_ascii_isdigit(*at) ||
            (numbers == WORDS_DECIMALS && starts_word && starts_decimals(at))) {
            end = skip_number(at, numbers);
        } else if (letter_is_alpha(letter_at(at))) {
            end = letters_skip(at);
        } else {
            end = g_utf8_next_char(at);
            if (is_punctuation(at, after_number, starts_word)) {
                gap |= gaps ? gap_of(*at) : 0;
                continue;
            }
        }
        g_ptr_array_add(words, g_strndup(at, end - at));
        if (gaps)
            g_byte_array_append(gaps, &gap, 1);
        gap = 0;
        after_number = g_ascii_isdigit(end[-1]);
    }
    if (gaps)
        g_byte_array_append(gaps, &gap, 1);
    g_ptr_array_add(words, NULL);
    return (GStrv)g_ptr_array_free(words, FALSE);
}

GStrv words_split(const char *folded, WordsNumbers numbers)
{
    return words_split_with_gaps(folded, numbers, NULL);
}

GStrv words_of(const char *text, WordsNumbers numbers)
{
    g_autofree char *folded = words_fold(text);
    return words_split(folded, numbers);
}

bool words_has_letter(const char *text)
{
    for (; *text; text = g_utf8_next_char(text))
        if (letter_is_alpha(letter_at(text)))
            return true;
    return false;
}

bool words_is_number(const char *word)
{
    return word && (g_ascii_isdigit(*word) || starts_decimals(word));
}

int words_match_line(char *const *words, const char *key, int *line)
{
    return word_list_match(word_list(key), words, line);
}

int words_match(char *const *words, const char *key)
{
    return word_list_match(word_list(key), words, NULL);
}

bool words_contain(char *const *words, const char *key)
{
    const WordList *list = word_list(key);
    for (; *words; words++)
        if (word_list_match(list, words, NULL) > 0)
            return true;
    return false;
}

static int match_below_hundred(char *const *words, int *number)
{
    enum { FIRST_TEN = 2 }; /* the list starts with twenty */
    int tens = 0, units = 0;
    int count = words_match_line(words, "answer.tens", &tens);
    int more = words_match_line(words + count, "answer.numbers", &units);
    if (count > 0 && (units < 1 || units > 9))
        more = units = 0;
    *number = (count > 0 ? 10 * (tens + FIRST_TEN) : 0) + units;
    return count + more;
}

int words_match_number(char *const *words, int *number)
{
    int line = 0, count = words_match_line(words, "answer.hundreds", &line);
    int more = match_below_hundred(words + count, number);
    if (count == 0)
        return more;
    count += *number > 0 ? more : 0;
    *number += 100 * (line + 1);
    return count;
}
