/* g_string_append() and its like for the loops that write documents, where most pieces are a few
 * bytes and the call would cost more than the copy. GLib has it inline itself only from 2.76 on. */
#pragma once

#include <glib.h>
#include <string.h>

#include "base/letters.h"

enum { INTEGER_BYTES = sizeof "-9223372036854775808" };

static inline void append_bytes(GString *out, const char *bytes, size_t length)
{
    if (out->len + length >= out->allocated_len) {
        g_string_append_len(out, bytes, (gssize)length);
        return;
    }
    memcpy(out->str + out->len, bytes, length);
    out->len += length;
    out->str[out->len] = '\0';
}

static inline void append_string(GString *out, const char *text)
{
    append_bytes(out, text, strlen(text));
}

static inline void append_letter(GString *out, gunichar c)
{
    char bytes[6];
    append_bytes(out, bytes, letter_put(bytes, c) - bytes);
}

/* As "%ld". A paper has hundreds of numbers, and printf() would be most of their cost.
 * The text that is returned ends where `room` does. */
static inline const char *integer_text(gint64 number, char room[INTEGER_BYTES])
{
    char *first = room + INTEGER_BYTES - 1;
    *first = '\0';
    for (gint64 rest = number; rest != 0 || !*first; rest /= 10)
        *--first = (char)('0' + ABS(rest % 10));
    if (number < 0)
        *--first = '-';
    return first;
}

static inline void append_integer(GString *out, gint64 number)
{
    char room[INTEGER_BYTES];
    append_string(out, integer_text(number, room));
}
