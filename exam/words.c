#include "exam/words.h"

#include "formats/wording.h"

static gunichar fold_character(gunichar c)
{
    enum { SMALL_IE = 0x435, SMALL_IO = 0x451, MINUS_SIGN = 0x2212 };
    if (g_unichar_isspace(c))
        return ' ';
    if (g_unichar_type(c) == G_UNICODE_DASH_PUNCTUATION || c == MINUS_SIGN)
        return '-';
    c = g_unichar_tolower(c);
    return c == SMALL_IO ? SMALL_IE : c;
}

char *words_fold(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *composed = g_utf8_normalize(valid, -1, G_NORMALIZE_NFC);
    GString *out = g_string_new(NULL);
    for (const char *at = composed; *at; at = g_utf8_next_char(at)) {
        gunichar c = fold_character(g_utf8_get_char(at));
        bool spare_space = c == ' ' && (out->len == 0 || out->str[out->len - 1] == ' ');
        if (!spare_space && c != '`' && g_unichar_type(c) != G_UNICODE_FORMAT)
            g_string_append_unichar(out, c);
    }
    while (out->len > 0 && strchr(" .", out->str[out->len - 1]))
        g_string_truncate(out, out->len - 1);
    return g_string_free(out, FALSE);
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

static const char *skip_letters(const char *at)
{
    while (g_unichar_isalpha(g_utf8_get_char(at)))
        at = g_utf8_next_char(at);
    return at;
}

static bool is_punctuation(const char *at, bool after_number, bool starts_word)
{
    if (*at != '-')
        return g_utf8_strchr(" .,:;!_()[]{}«»\"“”„'", -1, g_utf8_get_char(at));
    bool joins_numbers = after_number && g_ascii_isdigit(at[at[1] == ' ' ? 2 : 1]);
    return !joins_numbers && !(starts_word && g_ascii_isdigit(at[1]));
}

GStrv words_split(const char *folded, WordsNumbers numbers)
{
    GPtrArray *words = g_ptr_array_new();
    bool after_number = false;
    for (const char *at = folded, *end; *at; at = end) {
        bool starts_word = at == folded || strchr(" (", at[-1]);
        if (g_ascii_isdigit(*at) ||
            (numbers == WORDS_DECIMALS && starts_word && starts_decimals(at))) {
            end = skip_number(at, numbers);
        } else if (g_unichar_isalpha(g_utf8_get_char(at))) {
            end = skip_letters(at);
        } else {
            end = g_utf8_next_char(at);
            if (is_punctuation(at, after_number, starts_word))
                continue;
        }
        g_ptr_array_add(words, g_strndup(at, end - at));
        after_number = g_ascii_isdigit(end[-1]);
    }
    g_ptr_array_add(words, NULL);
    return (GStrv)g_ptr_array_free(words, FALSE);
}

bool words_has_letter(const char *text)
{
    for (; *text; text = g_utf8_next_char(text))
        if (g_unichar_isalpha(g_utf8_get_char(text)))
            return true;
    return false;
}

bool words_is_number(const char *word)
{
    return word && (g_ascii_isdigit(*word) || starts_decimals(word));
}

static int match_phrase(char *const *words, const char *phrase, const char *end)
{
    int count = 0;
    for (; (phrase += strspn(phrase, " ")) < end; count++) {
        size_t length = strcspn(phrase, " ,\n");
        bool is_stem = phrase[length - 1] == '*';
        const char *word = words[count];
        if (!word || strncmp(word, phrase, length - is_stem) != 0 || (!is_stem && word[length]))
            return 0;
        phrase += length;
    }
    return count;
}

int words_match_line(char *const *words, const char *key, int *line)
{
    int longest = 0;
    for (Language language = 0; language < LANGUAGE_COUNT; language++) {
        const Wording *wording = wording_builtin(language);
        const char *phrase = wording_has(wording, key) ? wording_phrase(wording, key) : "";
        for (int current = 0; *phrase;) {
            const char *end = phrase + strcspn(phrase, ",\n");
            int count = match_phrase(words, phrase, end);
            if (count > longest) {
                longest = count;
                *line = current;
            }
            current += *end == '\n';
            phrase = *end ? end + 1 : end;
        }
    }
    return longest;
}

int words_match(char *const *words, const char *key)
{
    int line;
    return words_match_line(words, key, &line);
}

bool words_contain(char *const *words, const char *key)
{
    for (; *words; words++)
        if (words_match(words, key) > 0)
            return true;
    return false;
}
