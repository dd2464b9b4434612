#include "grader/reading/paragraphs.h"

#include "base/regex.h"
#include "exam/answers/reading.h"
#include "grader/intake/label.h"
#include "grader/reading/marker.h"
#include "grader/reading/shown_points.h"

static void paragraph_clear(void *data)
{
    g_free(((Paragraph *)data)->text);
}

/* A cell «<- ответ» points at the cell before it. */
static bool is_answer_note(const char *cell)
{
    const char *rest = label_find_answer_word(cell + strspn(cell, "<-← "));
    return rest && (!*rest || *cell == '<') && !strchr(cell, ':');
}

/* Drops Markdown's marks and what they strike out. Two underscores may be CUDA's, as in __shared__.
 */
static char *clean(const char *line)
{
    GString *out = g_string_new(NULL);
    for (const char *at = line; *at;) {
        const char *struck_end = g_str_has_prefix(at, "~~") ? strstr(at + 2, "~~") : NULL;
        if (struck_end) {
            at = struck_end + 2;
            continue;
        }
        size_t rule = strspn(at, "_"), stars = strspn(at, "*");
        if (rule > 2)
            g_string_append_c(out, ' ');
        else if (stars < 2)
            g_string_append_c(out, *at == '|' && *line == '|' ? '\t' : *at);
        at += rule > 2 ? rule : MAX(stars, 1);
    }
    char *note = strrchr(out->str, '\t');
    if (note && is_answer_note(note + 1))
        *note = '\0';
    return g_strstrip(g_string_free(out, FALSE));
}

/* Writes TeX's formulas as they would be typed. */
static char *spell_out_tex(const char *line)
{
    g_autofree char *divided = g_regex_replace(REGEX("\\\\d?frac{([^{}]*)}{([^{}]*)}"), line, -1, 0,
                                               "(\\1)/(\\2)", 0, NULL);
    GString *out = g_string_new(divided);
    static const char *const signs[][2] = {{"\\cdot", "*"},   {"\\times", "*"}, {"\\approx", "≈"},
                                           {"\\lceil", "⌈"},  {"\\rceil", "⌉"}, {"\\lfloor", "⌊"},
                                           {"\\rfloor", "⌋"}, {"\\text", ""},   {"\\%", "%"},
                                           {"\\,", " "},      {"{,}", ","},     {"$", ""}};
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        g_string_replace(out, signs[i][0], signs[i][1], 0);
    return g_string_free(out, FALSE);
}

static bool goes_on(const char *above, const char *line)
{
    enum { SHORTEST_WRAPPED = 55, LONGEST_AWAITED = 25 };
    if (!*above || strchr(above, '\t') || strchr(line, '\t') || label_find_answer_word(line))
        return false;
    const char *last = g_utf8_prev_char(above + strlen(above));
    /* «Степень конфликта:», and then «8» */
    if (*last == ':')
        return (strchr(line, '=')
                    ? !strchr(line, ',') || !strchr(line, ' ')
                    : g_ascii_isdigit(*line) && g_utf8_strlen(line, -1) <= LONGEST_AWAITED) &&
               *marker_scan(above).rest && !label_find_answer_word(above);
    if (strchr(above, '=') && g_ascii_isdigit(*last) && strchr(line, '='))
        return false; /* one sum below another */
    gunichar end = g_utf8_get_char(last), start = g_utf8_get_char(line);
    bool open = g_unichar_isalpha(end) || end == ',' || end == '=';
    return g_utf8_strlen(above, -1) >= SHORTEST_WRAPPED &&
           (g_unichar_islower(start) || start == '%' ? open || g_unichar_isdigit(end)
                                                     : open && g_unichar_isdigit(start));
}

static bool follows_field(const Submission *submission, guint line)
{
    ARRAY_FOREACH (const TypedAnswer, answer, submission->answers)
        if (answer->line == line)
            return true;
    return false;
}

GArray *paragraphs_of(const Submission *submission)
{
    enum { MAX_BYTES = 4000 };
    GArray *all = ARRAY_NEW(Paragraph, paragraph_clear);
    for (guint i = 0; i < submission->lines->len; i++) {
        const Line *line = &g_array_index(submission->lines, Line, i);
        g_autofree char *typed = strchr(line->text, '$') ? spell_out_tex(line->text) : NULL;
        g_autofree char *own = shown_points_drop(typed ? typed : line->text);
        g_autofree char *text = clean(own);
        Paragraph *last = all->len > 0 ? &g_array_index(all, Paragraph, all->len - 1) : NULL;
        MarkerType start = marker_scan(text).type;
        if (last && start == MARKER_NONE && strlen(last->text) < MAX_BYTES &&
            !follows_field(submission, i) && goes_on(last->text, text)) {
            g_autofree char *above = last->text;
            last->text = g_strjoin(" ", above, text, NULL);
        } else if (*text) {
            Paragraph paragraph = {g_steal_pointer(&text), line->place, i, start};
            g_array_append_val(all, paragraph);
        }
    }
    return all;
}

/* A stop after an option's number or after an initial ends nothing. */
static bool is_abbreviated(const char *text, const char *stop)
{
    if (stop == text || text + strspn(text, "0123456789") == stop)
        return true;
    const char *last = g_utf8_prev_char(stop);
    return g_unichar_isupper(g_utf8_get_char(last)) && last > text && last[-1] == '.';
}

const char *paragraph_sentence_end(const char *text)
{
    for (const char *at = text; (at = strpbrk(at, ".!?")); at++) {
        const char *next = at + 1 + strspn(at + 1, " ");
        if (next > at + 1 &&
            (g_unichar_isupper(g_utf8_get_char(next)) || g_str_has_prefix(next, "kernel")) &&
            !is_abbreviated(text, at))
            return next;
    }
    return text + strlen(text);
}

const char *paragraph_result_cell(const char *text, const char *end)
{
    enum { SHORTEST_WORKING = 32 }; /* a shorter cell is the next one's title */
    const char *tab = memrchr(text, '\t', end - text);
    if (!tab || tab + 1 == end)
        return NULL;
    const char *before = memrchr(text, '\t', tab - text), *cell = before ? before + 1 : text;
    bool is_working =
        memchr(cell, '=', tab - cell) || (g_utf8_strlen(cell, tab - cell) >= SHORTEST_WORKING &&
                                          cell + strcspn(cell, "0123456789") < tab);
    return is_working ? tab + 1 : NULL;
}
