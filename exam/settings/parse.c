#include "exam/settings/parse.h"

#include "base/error.h"
#include "exam/students/name.h"

enum { NEAR_DISTANCE = 2 };

char **parse_list(const char *text)
{
    g_autoptr(GString) spaced = g_string_new(text);
    g_string_replace(spaced, "\u00A0", " ", 0);
    char **words = g_strsplit_set(spaced->str, " \t\n,;()", -1);
    char **kept = words;
    for (char **word = words; *word; word++) {
        if (**word)
            *kept++ = *word;
        else
            g_free(*word);
    }
    *kept = NULL;
    return words;
}

bool parse_real(const char *text, double *real)
{
    static const char digits[] = "0123456789";
    size_t whole = strspn(text, digits);
    const char *rest = text + whole;
    if ((*rest == '.' || *rest == ',') && g_ascii_isdigit(rest[1]))
        rest += 1 + strspn(rest + 1, digits);
    if (whole == 0 || *rest)
        return false;

    g_autofree char *dotted = g_strdelimit(g_strdup(text), ",", '.');
    *real = g_ascii_strtod(dotted, NULL);
    return true;
}

bool parse_fail_unknown(const char *key, const char *name, const char *const *known, GError **error)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    const char *nearest = NULL;
    int least = NEAR_DISTANCE + 1;
    for (const char *const *each = known; *each; each++) {
        int distance = name_distance(valid, *each);
        if (distance < least) {
            least = distance;
            nearest = *each;
        }
    }
    g_autofree char *all = g_strjoinv(", ", (char **)known);
    return FAIL(error, key, ARG("name", valid), ARG("nearest", nearest), ARG("known", all));
}
