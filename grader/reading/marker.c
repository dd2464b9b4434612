#include "grader/reading/marker.h"

#include "base/letters.h"
#include "exam/words.h"
#include "grader/intake/label.h"

static bool is_letter(const char *at)
{
    return letter_is_alpha(letter_at(at));
}

const char *marker_skip_bullets(const char *text)
{
    enum { FIRST_PICTOGRAPH = 0x25A0, OBJECT = 0xFFFC };
    for (;; text = g_utf8_next_char(text)) {
        gunichar c = g_utf8_get_char(text);
        bool ornament = c >= FIRST_PICTOGRAPH && c != OBJECT && !g_unichar_isalnum(c) &&
                        g_unichar_type(c) != G_UNICODE_MATH_SYMBOL;
        bool before_number = letter_is_one_of(text, "-#") && g_ascii_isdigit(text[1]);
        if (before_number || !(ornament || letter_is_one_of(text, " \t-–—•·*#|>")))
            return text;
    }
}

/* Past the first `count` runs of letters, and the punctuation after them. */
static const char *skip_words(const char *text, int count)
{
    while (count-- > 0) {
        while (*text && !is_letter(text))
            text = g_utf8_next_char(text);
        text = letters_skip(text);
    }
    while (letter_is_one_of(text, " \t.,:!–—") || g_str_has_prefix(text, "- "))
        text = g_utf8_next_char(text);
    return text;
}

static bool scan_roman(const char *text, Marker *marker)
{
    static const char *const numerals[] = {"I",  "II",  "III",  "IV", "V",
                                           "VI", "VII", "VIII", "IX", "X"};
    size_t length = strspn(text, "IVX");
    for (size_t i = 0; strchr(".)", text[length]) && i < G_N_ELEMENTS(numerals); i++)
        if (strlen(numerals[i]) == length && g_str_has_prefix(text, numerals[i]))
            *marker = (Marker){MARKER_TASK, (int)i + 1,
                               .rest = text + length + strspn(text + length, ".) \t")};
    return marker->type != MARKER_NONE;
}

static bool scan_letter(const char *text, Marker *marker)
{
    static const char *const alphabets[] = {"абвгдеж", "abcdefg"};
    text += *text == '(';
    if (!*text || *g_utf8_next_char(text) != ')')
        return false;
    const char *rest = g_utf8_next_char(text) + 1;
    for (size_t i = 0; i < G_N_ELEMENTS(alphabets); i++) {
        const char *at = g_utf8_strchr(alphabets[i], -1, g_unichar_tolower(g_utf8_get_char(text)));
        if (at)
            *marker = (Marker){MARKER_LETTER,
                               .part = (int)g_utf8_strlen(alphabets[i], at - alphabets[i]) + 1,
                               .firm = true, .rest = rest + strspn(rest, " \t")};
    }
    return marker->type != MARKER_NONE;
}

/* «Второе задание», «Во второй задаче», «По второй.», "Task two", "In task 2". */
static bool scan_ordinal(const char *text, Marker *marker)
{
    enum { LONGEST_BYTES = 80 };
    const char *end = text + strnlen(text, LONGEST_BYTES + 1);
    g_autofree char *start = g_strndup(text, (*end ? g_utf8_prev_char(end) : end) - text);
    g_auto(GStrv) words = words_of(start, WORDS_WHOLE_NUMBERS);
    int line = 0, lead = words_match(words, "reading.heading-leads");
    int before = words_match(words + lead, "submission.task-words");
    int ordinal = words_match_line(words + lead + before, "reading.ordinals", &line);
    int after = ordinal ? words_match(words + lead + before + ordinal, "submission.task-words") : 0;
    const char *rest = skip_words(text, lead + before + ordinal + after);
    bool stands_alone = lead && (!*rest || (rest - text >= 2 && strchr(".:", rest[-2])));
    if (ordinal && (before || after || stands_alone)) {
        *marker = (Marker){MARKER_TASK, line + 1, .rest = rest};
        return true;
    }
    Label label;
    if (lead && before && label_scan(skip_words(text, lead), &label) && !label.part)
        *marker = (Marker){MARKER_TASK, label.task, .rest = label.rest};
    return marker->type != MARKER_NONE;
}

/* «3 задание» and «3 а)» are headings, and a row that starts with two numbers has them for a label.
 */
static void extend_number(Marker *marker)
{
    const char *rest = marker->rest;
    g_auto(GStrv) words = words_of(rest, WORDS_WHOLE_NUMBERS);
    const char *after_word = skip_words(rest, 1);
    bool is_heading = marker->separator == ' ' && words_match(words, "reading.task-after-number");
    Marker letter = {MARKER_NONE};
    if (is_heading) {
        *marker = (Marker){MARKER_TASK, marker->number, .rest = after_word};
    } else if (marker->separator == ' ' && scan_letter(rest, &letter) && letter.part == 1) {
        *marker = (Marker){MARKER_TASK, marker->number, .separator = ' ', .rest = rest};
    } else if (marker->separator == '\t' && g_ascii_isdigit(rest[0]) && rest[1] == '\t' &&
               is_letter(rest + 2) && strchr(rest + 2, '\t')) {
        *marker = (Marker){MARKER_LABEL, marker->number, rest[0] - '0',
                           '\t',         .firm = true,   .rest = rest + 2};
    }
}

static bool scan_number(const char *text, Marker *marker)
{
    Label label;
    if (!label_scan(text, &label))
        return false;
    const char *digits = text + strcspn(text, "0123456789");
    const char *end = digits + strlen(label.text);
    bool signed_number = !is_letter(text) && digits > text && letter_is_one_of(text, "№#");
    /* "3 : 4 = 0,75" is a sum, and «Ответ 8» is an answer. */
    bool is_sum = *end == ' ' && label.firm && !label.part && strchr(end, '=');
    if (!label.part && !label.worded && (is_letter(text) || is_sum))
        return false;

    g_autofree char *lead = g_strndup(text, digits - text);
    g_auto(GStrv) words = words_of(lead, WORDS_WHOLE_NUMBERS);
    *marker = (Marker){label.part                      ? MARKER_LABEL
                       : label.worded || signed_number ? MARKER_TASK
                                                       : MARKER_NUMBER,
                       label.task,
                       label.part,
                       label.firm && *end == ' ' ? '-' : *end,
                       label.firm,
                       words_contain(words, "submission.answer-words"),
                       label.rest};
    if (marker->type == MARKER_NUMBER)
        extend_number(marker);
    return true;
}

Marker marker_scan(const char *text)
{
    Marker marker = {MARKER_NONE, .rest = text};
    (void)(scan_number(text, &marker) || scan_letter(text, &marker) || scan_roman(text, &marker) ||
           (is_letter(text) && scan_ordinal(text, &marker)));
    return marker;
}

static bool follows(const Marker *marker, const Marker *next)
{
    if (next->type != marker->type)
        return false;
    return next->number == marker->number + 1 &&
           (marker->type == MARKER_TASK || (next->separator == ')' && marker->separator == ')'));
}

/* The very next label needs no sign after it: "1.1 8  1.2 4". */
static const char *find_next_label(const Marker *marker)
{
    g_autofree char *next = g_strdup_printf(" %d.%d ", marker->number, marker->part + 1);
    const char *firm = label_find_next(marker->rest), *plain = strstr(marker->rest, next);
    bool is_operand = plain && (strchr("=*/+-", plain[plain > marker->rest ? -1 : 0]) ||
                                strchr("=*/+%", plain[strlen(next)]));
    return plain && !is_operand && !marker->firm && (!firm || plain < firm) ? plain + 1 : firm;
}

const char *marker_find_parts(const char *text, int count)
{
    const char *first = NULL, *at = text;
    for (int part = 1; part <= count + 1; part++) {
        g_autofree char *number = g_strdup_printf("%d) ", part);
        while ((at = strstr(at, number)) && at > text && !strchr(" \t", at[-1]))
            at++;
        if (!at)
            return part == count + 1 && count > 1 ? first : NULL;
        first = first ? first : at;
    }
    return NULL;
}

const char *marker_find_letter(const char *text, int after)
{
    int open_brackets = 0; /* the letter of «(по 4 б)» is a unit */
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        Marker letter = {MARKER_NONE};
        bool is_apart = at == text || strchr(" \t,;:", at[-1]);
        if (is_apart && open_brackets == 0 && scan_letter(at, &letter) && letter.part > after)
            return at;
        open_brackets += (*at == '(') - (*at == ')' && open_brackets > 0);
    }
    return NULL;
}

const char *marker_find_next(const Marker *marker)
{
    if (marker->type == MARKER_LETTER)
        return marker_find_letter(marker->rest, marker->part) ?: label_find_next(marker->rest);
    if (marker->type == MARKER_NONE)
        return label_find_next(marker->rest);
    if (marker->type == MARKER_LABEL)
        return find_next_label(marker);
    int open_brackets = 0;
    for (const char *at = marker->rest; *at; at = g_utf8_next_char(at)) {
        open_brackets += (*at == '(') - (*at == ')' && open_brackets > 0);
        bool after_stop = at - marker->rest >= 2 && strchr(".,;", at[-2]);
        if (at == marker->rest || at[-1] != ' ' || open_brackets > 0 ||
            (marker->type == MARKER_TASK && !after_stop))
            continue;
        Marker next = marker_scan(at);
        if (follows(marker, &next))
            return at;
    }
    return label_find_next(marker->rest);
}
