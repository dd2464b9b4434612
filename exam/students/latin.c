/* There are many ways to write a Russian name in Latin letters. So a word is put into one of them,
 * and then all that the ways differ in is rubbed out: «Щёлоков», Shchyolokov and Schelokov all end
 * as "shelokov". */
#include "exam/students/latin.h"

#include "exam/words.h"

static const char *const letters[] = {
    "a", "b", "v", "g", "d", "e", "zh", "z",  "i",  "i",  "k", "l", "m", "n", "o",  "p",
    "r", "s", "t", "u", "f", "h", "c",  "ch", "sh", "sh", "",  "i", "",  "e", "iu", "ia",
};

/* Replacements, in their order. */
static const char *const by_eye[][2] = {{"j", "zh"}, {"x", "h"}, {"c", "k"}, {"kh", "ch"}};
static const char *const usual[][2] = {
    {"shch", "sh"}, {"sch", "sh"}, {"kh", "h"}, {"ts", "c"}, {"tz", "c"},   {"tc", "c"},
    {"cz", "c"},    {"x", "ks"},   {"w", "v"},  {"ph", "f"}, {"off", "ov"}, {"j", "i"},
    {"y", "i"},     {"ii", "i"},   {"io", "e"}, {"ie", "e"},
};

char *latin_key(const char *word, LatinHabit habit)
{
    enum { CYRILLIC_A = 0x430 };
    g_autofree char *folded = words_fold(word);
    GString *key = g_string_new(NULL);
    for (const char *at = folded; *at; at = g_utf8_next_char(at)) {
        gunichar place = g_utf8_get_char(at) - CYRILLIC_A;
        if (place < G_N_ELEMENTS(letters))
            g_string_append(key, letters[place]);
        else if (g_ascii_isalpha(*at))
            g_string_append_c(key, *at);
    }
    for (size_t i = 0; habit == LATIN_BY_EYE && i < G_N_ELEMENTS(by_eye); i++)
        g_string_replace(key, by_eye[i][0], by_eye[i][1], 0);
    for (size_t i = 0; i < G_N_ELEMENTS(usual); i++)
        g_string_replace(key, usual[i][0], usual[i][1], 0);
    for (gsize i = key->len; i-- > 1;)
        if (key->str[i] == key->str[i - 1])
            g_string_erase(key, (gssize)i, 1);
    return g_string_free(key, FALSE);
}
