#include "grader/reading/copied.h"

#include "base/letters.h"
#include "exam/settings/field.h"
#include "exam/words.h"
#include "formats/table.h"
#include "grader/reading/shown_points.h"

/* The next letter or digit in lower case, moving past it; 0 at the end. */
static inline gunichar next_sign(const char **at)
{
    enum { SMALL_IE = 0x435, SMALL_IO = 0x451 };
    while (**at) {
        gunichar c = letter_lower(letter_at(*at));
        *at = g_utf8_next_char(*at);
        if (letter_is_plain(c) || g_unichar_isalnum(c))
            return c == SMALL_IO ? SMALL_IE : c;
    }
    return 0;
}

static GString *append_signs(GString *out, const char *text)
{
    size_t length = out->len;
    /* A small letter may take three bytes where its capital took two. */
    char *end = g_string_set_size(out, length + 2 * strlen(text))->str + length;
    for (gunichar c; (c = next_sign(&text));)
        end = letter_put(end, c);
    return g_string_truncate(out, end - out->str);
}

static void append_doc(GString *out, const Doc *doc)
{
    if (!doc)
        return;
    g_autofree char *text = shown_points_drop(doc->text);
    append_signs(out, text);
    DOC_FOREACH (child, doc)
        append_doc(out, child);
}

/* The first block stays, since it is the title. */
static void condense(Doc **doc)
{
    if (!*doc || !(*doc)->first)
        return;
    g_autoptr(Doc) whole = *doc;
    g_autoptr(GString) signs = g_string_new(NULL);
    for (const Doc *block = whole->first->next; block; block = block->next)
        append_doc(signs, block);
    *doc = doc_new();
    doc_add_copy(*doc, whole->first);
    doc_add_node(*doc, DOC_TEXT, DOC_PLAIN, signs->str, (gssize)signs->len);
}

void copied_condense(Paper *paper)
{
    g_clear_pointer(&paper->heading, doc_free);
    condense(&paper->instructions);
    PTR_ARRAY_FOREACH (Task, task, paper->tasks)
        condense(&task->statement);
}

/* The way of handing in is chosen when a paper is shown, so any may have been on it. */
static void append_hand_ins(GString *out, Language language)
{
    for (const char *const *key = WORDS("paper.instructions.class", "paper.instructions.file",
                                        "paper.instructions.site");
         *key; key++)
        append_signs(g_string_append_c(out, '\n'), wording_phrase(wording_builtin(language), *key));
}

/* The same tasks may have been printed with the wording of an earlier version. */
static void use_former_wording(GString *signs, Language language)
{
    const char *list = wording_phrase(wording_builtin(language), "paper.former-wording");
    g_auto(GStrv) phrases = g_strsplit_set(list, "=\n", -1);
    for (char **pair = phrases; pair[0] && pair[1]; pair += 2) {
        g_autoptr(GString) now = append_signs(g_string_new(NULL), pair[0]),
                           was = append_signs(g_string_new(NULL), pair[1]);
        g_string_replace(signs, now->str, was->str, 0);
    }
}

Printed copied_gather(const Paper *paper)
{
    GString *out = g_string_new(NULL);
    append_doc(out, paper->instructions);
    PTR_ARRAY_FOREACH (const Task, task, paper->tasks) {
        append_doc(g_string_append_c(out, '\n'), task->statement);
        PTR_ARRAY_FOREACH (const Question, question, task->questions)
            append_signs(append_signs(g_string_append_c(out, '\n'), question->label),
                         question->prompt);
    }
    g_autoptr(GString) former = g_string_new(out->str);
    for (Language language = 0; language < LANGUAGE_COUNT; language++)
        use_former_wording(former, language);
    if (!g_string_equal(former, out))
        g_string_append_printf(out, "\n%s", former->str);
    for (Language language = 0; language < LANGUAGE_COUNT; language++)
        append_hand_ins(out, language);
    return (Printed){g_string_free(out, FALSE)};
}

/* strstr() looks for the first two bytes, which is slow in a text where every other byte is alike.
 */
static const char *find_signs(const char *text, const GString *signs)
{
    return memmem(text, strlen(text), signs->str, signs->len);
}

/* A wide table is folded to fit the page, and each strip repeats the titles of its rows. */
static bool is_strip(const Printed *printed, const char *text)
{
    enum { FEWEST_DIGITS = 8 };
    const char *figures = text + strcspn(text, "0123456789");
    g_autofree char *title = g_strndup(text, figures - text);
    g_autoptr(GString) words = append_signs(g_string_new(NULL), title),
                       digits = append_signs(g_string_new(NULL), figures);
    return words->len > 0 && !words_has_letter(figures) && digits->len >= FEWEST_DIGITS &&
           find_signs(printed->signs, words) && find_signs(printed->signs, digits);
}

bool copied_is_printed(Printed *printed, const char *text)
{
    /* «Разделяемая память» may be an answer, where «В варпе 32 нити» is not. */
    enum { SHORTEST = 20, SHORTEST_WITH_NUMBER = 12 };
    g_autoptr(GString) signs = append_signs(g_string_new(NULL), text);
    bool has_letter = words_has_letter(text), has_number = strpbrk(text, "0123456789");
    const char *found = printed->reached;
    found += found && *found == '\n' && has_letter; /* "11" is an answer, and not the label 1.1 */
    if (strstr(text, PICTURE_MARK)) {
        found = NULL;
    } else if (!found || !g_str_has_prefix(found, signs->str)) {
        bool is_long = g_utf8_strlen(signs->str, -1) >=
                       (has_letter && has_number ? SHORTEST_WITH_NUMBER : SHORTEST);
        found = is_long && found ? find_signs(found, signs) : NULL;
        found = is_long && !found ? find_signs(printed->signs, signs) : found;
    }
    printed->reached = found ? found + signs->len : NULL;
    return found || is_strip(printed, text);
}

/* What follows `printed` in a text that starts with it; else NULL. */
static const char *skip_printed(const char *text, const char *printed)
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
    const char *rest = skip_printed(text, question->prompt);
    g_autofree char *asking = g_strndup(question->prompt, strcspn(question->prompt, "?"));
    const char *asked = rest ? NULL : skip_printed(text, asking);
    if (asked && (!*asked || memchr(text, '?', asked - text)))
        rest = asked;
    g_autofree char *gist = g_strndup(question->prompt, strcspn(question->prompt, ",?"));
    const char *shortened = rest ? NULL : skip_printed(text, gist);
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

typedef enum { OPTION_ABSENT, OPTION_PLAIN, OPTION_REMARKED, OPTION_TICKED } OptionLine;

static OptionLine read_option(const char *line, const Question *question, guint index)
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
    const char *rest = skip_printed(start, numbered);
    rest = rest ? rest : skip_printed(start, text);
    if (!rest)
        return OPTION_ABSENT;

    const char *first_sign = start;
    next_sign(&first_sign);
    if (crossed || has_tick(start, first_sign) || has_tick(rest, rest + strlen(rest)))
        return OPTION_TICKED;
    return next_sign(&rest) ? OPTION_REMARKED : OPTION_PLAIN;
}

static bool starts_option(const char *cell, const Question *question, guint index)
{
    return index < question->options->len && read_option(cell, question, index) != OPTION_ABSENT;
}

bool copied_read_options(const Paragraph *first, guint available, const Question *question,
                         OptionList *list)
{
    *list = (OptionList){0};
    guint index = 0, count = question->options->len;
    for (; index < count && list->paragraphs < available; list->paragraphs++) {
        for (const char *at = first[list->paragraphs].text, *end; *at && index < count;
             at = end, index++) {
            for (end = at + strcspn(at, "\t");
                 *end && !starts_option(end + 1, question, index + 1);)
                end += 1 + strcspn(end + 1, "\t");
            g_autofree char *cell = g_strndup(at, end - at);
            OptionLine line = read_option(cell, question, index);
            if (line == OPTION_ABSENT)
                return false;
            list->ticked |= (guint32)(line == OPTION_TICKED) << index;
            list->remarked |= (guint32)(line == OPTION_REMARKED) << index;
            end += *end != '\0';
        }
    }
    return count > 1 && index == count;
}
