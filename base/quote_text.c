#include "base/quote_text.h"

#include <glib.h>
#include <stdbool.h>

char *quote_line(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *line = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        g_string_append_unichar(line, g_unichar_iscntrl(c) ? ' ' : c);
    }
    return g_string_free(line, FALSE);
}

char *quote_for_shell(const char *text)
{
    g_autofree char *line = quote_line(text);
    bool plain = *line;
    for (const char *at = line; *at; at = g_utf8_next_char(at))
        plain &= g_unichar_isalnum(g_utf8_get_char(at)) || strchr("./_-+@%,:", *at);
    return plain ? g_steal_pointer(&line) : g_shell_quote(line);
}
