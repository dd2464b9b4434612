/* g_string_append() for the loops that write documents, where most pieces are a few bytes and the
 * call would cost more than the copy. GLib has it inline itself only from 2.76 on. */
#pragma once

#include <glib.h>
#include <string.h>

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
