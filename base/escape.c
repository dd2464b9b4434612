#include "base/escape.h"

#include <stdbool.h>

#include "base/append.h"

#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

static const char *const entities[0x80] = {
    ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;", ['\''] = "&#39;",
};

/* Past what surely stays as it is: most of ASCII, and two-byte characters such as Cyrillic. */
static const char *skip_ordinary(const char *at, const char *end)
{
    while (at < end) {
        guchar byte = *at;
        if (byte >= 0xc2 && byte <= 0xdf && at + 1 < end && (at[1] & 0xc0) == 0x80)
            at += 2;
        else if (byte >= ' ' && byte < 0x80 && !entities[byte])
            at++;
        else
            break;
    }
    return at;
}

/* What stands for the character at `at`, or NULL when it stays as it is. */
static const char *substitute(const char *at, const char *end, bool escaping, int *length)
{
    guchar byte = *at;
    *length = 1;
    if (byte < ' ')
        return byte == '\t' || byte == '\n' || byte == '\r' ? NULL : "";
    if (byte < 0x80)
        return escaping ? entities[byte] : NULL;
    gunichar c = g_utf8_get_char_validated(at, end - at);
    if (!g_unichar_validate(c))
        return REPLACEMENT_CHARACTER;
    *length = (guchar)g_utf8_skip[byte];
    return c == 0xfffe || c == 0xffff ? "" : NULL;
}

static void append(GString *out, const char *text, const char *end, bool escaping)
{
    int length;
    for (const char *at = text; (at = skip_ordinary(at, end)) < end; at += length) {
        const char *instead = substitute(at, end, escaping, &length);
        if (instead) {
            append_bytes(out, text, at - text);
            append_string(out, instead);
            text = at + length;
        }
    }
    append_bytes(out, text, end - text);
}

void escape_append(GString *out, const char *text)
{
    append(out, text, text + strlen(text), true);
}

void escape_append_len(GString *out, const char *text, size_t length)
{
    append(out, text, text + length, true);
}

void escape_append_clean(GString *out, const char *text)
{
    append(out, text, text + strlen(text), false);
}
