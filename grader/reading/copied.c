#include "grader/reading/copied.h"

/* The next letter or digit in lower case, moving past it; 0 at the end. */
static gunichar next_sign(const char **at)
{
    enum { SMALL_IE = 0x435, SMALL_IO = 0x451 };
    while (**at) {
        gunichar c = g_unichar_tolower(g_utf8_get_char(*at));
        *at = g_utf8_next_char(*at);
        if (g_unichar_isalnum(c))
            return c == SMALL_IO ? SMALL_IE : c;
    }
    return 0;
}

static GString *append_signs(GString *out, const char *text)
{
    for (gunichar c; (c = next_sign(&text));)
        g_string_append_unichar(out, c);
    return out;
}

static void append_doc(GString *out, const Doc *doc)
{
    if (!doc)
        return;
    append_signs(out, doc->text);
    DOC_FOREACH (child, doc)
        append_doc(out, child);
}

char *copied_gather(const Paper *paper)
{
    GString *out = g_string_new(NULL);
    append_doc(out, paper->instructions);
    for (guint i = 0; i < paper->tasks->len; i++)
        append_doc(out, ((const Task *)paper->tasks->pdata[i])->statement);
    return g_string_free(out, FALSE);
}

bool copied_is_printed(const char *gathered, const char *sentence)
{
    /* «Разделяемая память» may be an answer, where «В варпе 32 нити» is not. */
    enum { SHORTEST = 20, SHORTEST_WITH_NUMBER = 12 };
    g_autoptr(GString) signs = append_signs(g_string_new(NULL), sentence);
    bool has_number =
        strpbrk(sentence, "0123456789") && g_unichar_isalpha(g_utf8_get_char(sentence));
    return g_utf8_strlen(signs->str, -1) >= (has_number ? SHORTEST_WITH_NUMBER : SHORTEST) &&
           strstr(gathered, signs->str);
}

const char *copied_skip(const char *text, const char *printed)
{
    const char *at = text, *end = printed;
    for (gunichar c; (c = next_sign(&printed)); end = printed)
        if (next_sign(&at) != c)
            return NULL;
    if (at == text || g_unichar_isalnum(g_utf8_get_char(at)))
        return NULL;
    while (*end && *at == *end) {
        at++;
        end++;
    }
    return g_utf8_validate(at, -1, NULL) ? at + strspn(at, " \t?.:;") : NULL;
}

const char *copied_skip_prompt(const char *text, const Question *question)
{
    const char *rest = copied_skip(text, question->prompt);
    g_autofree char *gist = g_strndup(question->prompt, strcspn(question->prompt, ",?"));
    const char *shortened = rest ? NULL : copied_skip(text, gist);
    if (shortened && memchr(text, '?', shortened - text))
        rest = shortened;
    return rest && g_str_has_prefix(rest, "— ") ? rest + strlen("— ") : rest;
}

bool copied_lists_options(const char *line, const Question *question)
{
    g_autoptr(GString) signs = append_signs(g_string_new(NULL), line);
    const char *at = signs->str;
    for (guint i = 0; at && i < question->options->len; i++) {
        g_autoptr(GString) option =
            append_signs(g_string_new(NULL), question_option(question, i)->text);
        at = option->len > 0 ? strstr(at, option->str) : NULL;
        at = at ? at + option->len : NULL;
    }
    return at && question->options->len > 2;
}

static bool has_tick(const char *start, const char *end)
{
    static const char *const ticks[] = {"✓", "✔", "☑", "☒", "✅", "◉", "+", "<-", "←", "→"};
    for (size_t i = 0; i < G_N_ELEMENTS(ticks); i++)
        if (g_strstr_len(start, end - start, ticks[i]))
            return true;
    return false;
}

OptionLine copied_option_line(const char *line, const Question *question, guint index)
{
    static const char *const crosses[] = {"[x]", "[X]", "[х]", "[Х]", "(x)", "[v]"};
    const char *start = line + strspn(line, " -*");
    bool crossed = false;
    for (size_t i = 0; i < G_N_ELEMENTS(crosses) && !crossed; i++) {
        crossed = g_str_has_prefix(start, crosses[i]);
        start += crossed ? strlen(crosses[i]) : 0;
    }
    const char *text = question_option(question, index)->text;
    g_autofree char *numbered = g_strdup_printf("%u %s", index + 1, text);
    const char *rest = copied_skip(start, numbered);
    rest = rest ? rest : copied_skip(start, text);
    if (!rest)
        return OPTION_ABSENT;

    const char *first_sign = start;
    next_sign(&first_sign);
    if (crossed || has_tick(start, first_sign) || has_tick(rest, rest + strlen(rest)))
        return OPTION_TICKED;
    return next_sign(&rest) ? OPTION_REMARKED : OPTION_PLAIN;
}
