#include "formats/equation.h"

#include "formats/book_builder.h"

static bool is_simple(const char *operand)
{
    for (const char *at = operand; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char_validated(at, -1);
        if (c >= (gunichar)-2 || (!g_unichar_isalnum(c) && !strchr(".,%_ ", *at)))
            return false;
    }
    return true;
}

void equation_close_operand(GString *text, size_t start)
{
    if (start >= text->len || is_simple(text->str + start))
        return;
    g_string_insert_c(text, (gssize)start, '(');
    cell_text_append(text, ")", 1);
}
