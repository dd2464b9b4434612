#include "exam/students/roster/text.h"

#include "base/letters.h"
#include "exam/words.h"

bool roster_text_has(const char *text, const char *key)
{
    g_autofree char *folded = words_fold(text);
    g_auto(GStrv) words = words_split(folded, WORDS_WHOLE_NUMBERS);
    return words_contain(words, key);
}

bool roster_text_is_just(const char *text, const char *key)
{
    g_auto(GStrv) words = words_of(text, WORDS_WHOLE_NUMBERS);
    return *words && !words[words_match(words, key)];
}

int roster_text_count_digits(const char *text)
{
    int count = 0;
    for (; *text; text++)
        count += g_ascii_isdigit(*text);
    return count;
}

int roster_text_count_words(const char *text)
{
    int count = 0;
    for (const char *at = text; *at; at++)
        count += *at != ' ' && (at == text || at[-1] == ' ');
    return count;
}

const char *roster_text_find_remark(const char *text)
{
    const char *space = strchr(text, ' ');
    for (int i = 2; i <= NAME_MAX_WORDS && space && (space = strchr(space + 1, ' ')); i++) {
        g_autofree char *name = g_strndup(text, space - text);
        g_auto(GStrv) rest = words_of(space, WORDS_WHOLE_NUMBERS);
        bool is_known = words_match(rest, "roster.left-words") ||
                        words_match(rest, "roster.left-marks") ||
                        words_match(rest, "roster.remarks");
        gunichar next = g_utf8_get_char(space + 1);
        bool is_set_off = g_unichar_type(next) == G_UNICODE_DASH_PUNCTUATION ||
                          (g_unichar_islower(next) && g_unichar_isupper(g_utf8_get_char(text)));
        if ((is_known ||
             (is_set_off && !words_match(rest, "roster.particles") && name_has_patronymic(name))) &&
            name_shape_of_cell(name) == SHAPE_NAME)
            return space;
    }
    return NULL;
}

bool roster_text_is_title(const char *text)
{
    return strstr(text, "___") || roster_text_has(text, "roster.title-words") ||
           roster_text_has(text, "roster.signers") ||
           roster_text_has(text, "roster.left-headings") ||
           roster_text_is_just(text, "roster.seal");
}

bool roster_text_is_group(const char *text)
{
    int digits = roster_text_count_digits(text);
    if (digits == 0 || !words_has_letter(text) || strpbrk(text, " @:"))
        return false;
    return strchr(text, '-') || (!g_ascii_isdigit(*text) && digits <= 3);
}

static char *group_after(char **words, bool starts_text)
{
    while (*words && (!**words || strstr("№ - – —", *words)))
        words++;
    if (!*words || **words == '_')
        return NULL;

    /* «Группа ПМ 21» has a space in it, but in «Группа ИУ7-31 осень» the number ends it. */
    int count = roster_text_count_digits(words[0]) == 0 && words[1] ? 2 : 1;
    g_autofree char *group = g_strjoin(" ", words[0], count == 2 ? words[1] : NULL, NULL);
    bool is_all = starts_text && !words[count];
    if (roster_text_count_digits(group) == 0 && !is_all)
        return NULL;
    if (g_str_has_suffix(group, "."))
        group[strlen(group) - 1] = '\0';
    return g_strdup(g_str_has_prefix(group, "№") ? group + strlen("№") : group);
}

char *roster_text_group(const char *text)
{
    if (roster_text_is_group(text) && !roster_text_has(text, "roster.title-words"))
        return g_strdup(text);

    g_auto(GStrv) words = g_regex_split_simple("(?:[\\s,;:()«»\"]|(?<=\\pL)\\.)+", text, 0, 0);
    for (char **word = words; *word; word++)
        if (roster_text_has(*word, "roster.group-words"))
            return group_after(word + 1, word == words);
    return NULL;
}

const char *roster_text_skip_number(const char *text)
{
    const char *at = text + strspn(text, "0123456789");
    if (at == text && letter_is_one_of(at, "-–—•*·"))
        at = g_utf8_next_char(at);
    else if (at == text || !*at || !strchr(".) \t", *at) || (*at == '.' && g_ascii_isdigit(at[1])))
        return text;
    return at + strspn(at, ".)- \t");
}
