/* A label is scanned from left to right, in four parts. Only the numbers must be there:
 *
 *   bullets   words      numbers   separator   then the rest
 *   -         Задание    1.2       :           75%
 *
 * The hard part is that 1.2 is also a number. So "1.2 * 4" and "1.2.2026" are refused, and a label
 * is called firm only when its separator, such as ":" or ")", is one that announces an answer.
 * Whether a label that is not firm counts is left to the caller, who knows what is around it. */
#include "grader/intake/label.h"

#include "base/letters.h"
#include "exam/words.h"
#include "grader/intake/date.h"

enum { MAX_LEADING_WORDS = 4, MAX_WORD_BYTES = 24 };

static const char *skip_any(const char *at, const char *characters)
{
    while (letter_is_one_of(at, characters))
        at = g_utf8_next_char(at);
    return at;
}

static bool is_listed(const char *start, const char *end, const char *key)
{
    if (end == start || end - start > MAX_WORD_BYTES)
        return false;
    char word[2 * MAX_WORD_BYTES + 1], *out = word;
    for (const char *at = start; at < end; at = g_utf8_next_char(at))
        out = letter_put(out, letter_lower(letter_at(at)));
    *out = '\0';
    return words_match((char *[]){word, NULL}, key) > 0;
}

/* A number from 1 to 99 with no zero in front; 0 when there is none. */
static int scan_number(const char **at)
{
    size_t digits = strspn(*at, "0123456789");
    if (digits == 0 || digits > 2 || **at == '0')
        return 0;
    int number = (int)g_ascii_strtoull(*at, NULL, 10);
    *at += digits;
    return number;
}

static bool goes_on_as_number(const char *at)
{
    return (*at == '.' || *at == ',') && g_ascii_isdigit(at[1]);
}

static void set_numbers(Label *label, int task, int part)
{
    label->task = task;
    label->part = part;
    g_snprintf(label->text, sizeof label->text, part ? "%d.%d" : "%d", task, part);
}

static bool scan_separator(const char *start, Label *label)
{
    const char *at = start + (*start == '.');
    at += g_str_has_prefix(at, "**") ? 2 : 0;
    at = skip_any(at, " ");
    label->firm = letter_is_one_of(at, ":)]=-–—−→\t;|") || (*at == ',' && at == start);
    if (label->firm) {
        at = skip_any(g_utf8_next_char(at), ">.:*");
        /* A dash that touches a number may be its minus. */
        const char *second = skip_any(at, " \t");
        bool doubled = letter_is_one_of(second, ":=-–—") && *g_utf8_next_char(second) == ' ';
        at = doubled ? g_utf8_next_char(second) : at;
    } else if ((at == start && *at) || letter_is_one_of(at, "%*/+×·^<>≈")) {
        return false; /* a number in somebody's working */
    }
    label->rest = skip_any(at, " \t");
    return true;
}

bool label_scan(const char *text, Label *label)
{
    *label = (Label){0};
    const char *at = skip_any(text, " \t\n-–—•·*#>([№|");
    for (int words = 0; words < MAX_LEADING_WORDS && !g_ascii_isdigit(*at); words++) {
        const char *end = letters_skip(at);
        if (!is_listed(at, end, "submission.label-words"))
            return false;
        label->worded |= is_listed(at, end, "submission.task-words");
        at = skip_any(end, " .№#");
    }
    int task = scan_number(&at), part = 0;
    if (task && goes_on_as_number(at)) {
        bool comma = *at++ == ',';
        part = scan_number(&at);
        /* "1.1,75%" is a row of a CSV file, and "1.1.2026" is a date. */
        if (!part || (goes_on_as_number(at) && (comma || *at == '.')))
            return false;
    }
    set_numbers(label, task, part);
    return task && scan_separator(at, label);
}

bool label_from_cell(const Cell *cell, Label *label)
{
    /* A spreadsheet makes a date of 1.2 only in locales that put the day first, so the day is the
     * task. */
    Date date;
    if (date_from_cell(cell, &date)) {
        *label = (Label){.rest = ""};
        set_numbers(label, date.day, date.month);
        return true;
    }
    return label_scan(cell->text, label) && (label->part || label->worded);
}

/* It takes three labels, since two side by side could be the label 1.2 and its answer, 1.3. */
bool label_fills_row(const Row *row)
{
    enum { LEAST_LABELS = 3 };
    Label label, previous = {0};
    int count = 0;
    for (int i = 0; i < row->count; i++) {
        if (!label_from_cell(&row->cells[i], &label))
            continue;
        bool follows = label.task == previous.task
                           ? label.part == previous.part + 1
                           : label.task > previous.task && (label.part <= 1 || count == 0);
        if (!follows || (label.firm && *label.rest))
            return false;
        previous = label;
        count++;
    }
    return count >= LEAST_LABELS;
}

/* «1ю2» is 1.2 typed in the Russian layout, where the key of the full stop gives «ю». */
bool label_is_mistyped(const char *text)
{
    if (!scan_number(&text) || !letter_is_one_of(text, "-–_ ю"))
        return false;
    text = g_utf8_next_char(text);
    return scan_number(&text) &&
           (letter_is_one_of(text, ":)") || (letter_is_one_of(text, ",;") && text[1] != ' '));
}

const char *label_find_next(const char *text)
{
    int open_brackets = 0;
    for (const char *at = text; *at; at++) {
        open_brackets += (*at == '(') - (*at == ')');
        Label label;
        if (at == text || !strchr(" \t;", at[-1]) || open_brackets > 0 || !g_ascii_isdigit(*at) ||
            !label_scan(at, &label) || !label.part || !label.firm)
            continue;
        /* In working, "= 1.5 - 1" and "1,5 : 3" are arithmetic. */
        char separator = at[strlen(label.text)];
        bool listed = at[-1] != ' ' || (at - text >= 2 && strchr(",;", at[-2]));
        if (separator == ':' || separator == ')' || (listed && !strchr(",;\t", separator)))
            return at;
    }
    return NULL;
}

bool label_find_mention(const char *text, Label *label)
{
    for (const char *at = text; *at;) {
        const char *start = at;
        int task = scan_number(&at), part = 0;
        if (task && *at == '.') {
            at++;
            part = scan_number(&at);
        }
        if (part) {
            *label = (Label){.rest = at};
            set_numbers(label, task, part);
            return true;
        }
        at = start + MAX(strspn(start, "0123456789"), 1);
    }
    return false;
}

const char *label_find_answer(const char *text, const char **word)
{
    const char *first = skip_any(text, " \t-–—•*#>");
    for (const char *at = first; *at;) {
        const char *end = letters_skip(at), *next = skip_any(end, " *");
        bool announces = letter_is_one_of(next, ":=-–—\t");
        bool leads = at == first && (!*next || *next == '.' || g_ascii_isdigit(*next));
        *word = at;
        if ((announces || leads) && is_listed(at, end, "submission.answer-words"))
            return skip_any(announces || *next == '.' ? g_utf8_next_char(next) : next, " \t*");
        at = end > at ? end : g_utf8_next_char(at);
    }
    return NULL;
}

const char *label_find_answer_word(const char *text)
{
    const char *word;
    return label_find_answer(text, &word);
}
