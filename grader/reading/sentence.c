#include "grader/reading/sentence.h"

#include "base/regex.h"
#include "exam/answers/reading.h"

/* In a row of a table, a cell after a title or a sum is its value; one after a value is the next.
 */
static char *spell_out_cells(const char *text)
{
    g_auto(GStrv) cells = g_strsplit(text, "\t", -1);
    GString *out = g_string_new(NULL);
    for (char **cell = cells; *cell; cell++) {
        bool is_value = strpbrk(*cell, "0123456789") && !strpbrk(*cell, "/*+");
        bool is_title = cell[1] && !strpbrk(*cell, "0123456789"); /* «Заполняемость, %» */
        g_string_append(out, is_title ? g_strdelimit(*cell, ",", ' ') : *cell);
        if (cell[1])
            g_string_append(out, is_value ? "; " : " = ");
    }
    return g_string_free(out, FALSE);
}

/* The commas of "min(2,16,1)" are no decimal marks, and end no clause. */
static void join_arguments(char *folded)
{
    static const char *const functions[] = {"min", "max", "мин", "макс"};
    for (char *open = folded; (open = strpbrk(open, "({")); open++) {
        const char *name_end = open - (open > folded && open[-1] == ' ');
        bool is_call = false;
        for (size_t i = 0; i < G_N_ELEMENTS(functions); i++) {
            size_t length = strlen(functions[i]);
            is_call |= (size_t)(name_end - folded) >= length &&
                       g_str_has_prefix(name_end - length, functions[i]);
        }
        for (char *at = open; is_call && *at && !strchr(")}", *at); at++)
            if (strchr(",;", *at))
                *at = '+';
    }
}

int sentence_match(const Sentence *sentence, int at, const char *key)
{
    return at >= 0 && at < sentence->count ? words_match(sentence->words + at, key) : 0;
}

bool sentence_follows(const Sentence *sentence, int at, const char *key)
{
    enum { LONGEST_PHRASE = 3 };
    for (int length = 1; length <= LONGEST_PHRASE; length++)
        if (sentence_match(sentence, at - length, key) == length)
            return true;
    return false;
}

static bool is_sign(const char *word)
{
    return !words_has_letter(word) && !words_is_number(word) && *word != '%';
}

/* Brackets in a formula are no aside. */
static bool opens_aside(const Sentence *sentence, int at)
{
    if (!(sentence->gaps[at] & GAP_OPENS) || !(sentence->gaps[at] & GAP_SPACE) || at == 0 ||
        is_sign(sentence->words[at - 1]) || sentence->gaps[at] & (GAP_COLON | GAP_DASH))
        return false;
    int end = at + 1;
    while (end < sentence->count && !(sentence->gaps[end] & GAP_CLOSES))
        end++;
    return end == sentence->count || !is_sign(sentence->words[end]);
}

static bool starts_clause(const Sentence *sentence, int at)
{
    enum { LONGEST_ABBREVIATION = 5 };
    guint8 gap = sentence->gaps[at];
    const char *before = sentence->words[at - 1];
    bool full_stop =
        gap & GAP_STOP && gap & GAP_SPACE &&
        (!words_has_letter(before) || g_utf8_strlen(before, -1) > LONGEST_ABBREVIATION);
    return gap & (GAP_COMMA | GAP_SEMICOLON) || full_stop ||
           sentence_match(sentence, at, "reading.conjunctions");
}

static void find_clauses(Sentence *sentence)
{
    bool bracketed = false;
    for (int i = 0, start = 0; i < sentence->count; i++) {
        bool was_bracketed = bracketed;
        bracketed = opens_aside(sentence, i) || (bracketed && !(sentence->gaps[i] & GAP_CLOSES));
        if (i > 0 && (bracketed != was_bracketed || starts_clause(sentence, i)))
            start = i;
        sentence->clauses[i] = start;
        sentence->voices[i] = bracketed ? VOICE_ASIDE : VOICE_PLAIN;
    }
}

int sentence_clause_end(const Sentence *sentence, int at)
{
    int end = at;
    while (end < sentence->count && sentence->clauses[end] == sentence->clauses[at])
        end++;
    return end;
}

static void lower_voice(Sentence *sentence, int from, int to, Voice voice)
{
    for (int i = from; i < to; i++)
        sentence->voices[i] = MAX(sentence->voices[i], voice);
}

/* A supposition lasts until «но», or to the end of the brackets or the sentence that hold it. */
static int find_resumption(const Sentence *sentence, int at)
{
    int end = at + 1;
    while (end < sentence->count && !sentence_match(sentence, end, "reading.resumptions") &&
           !(sentence->gaps[end] & GAP_SEMICOLON) && sentence->voices[end] >= sentence->voices[at])
        end++;
    return end;
}

/* Where the subject of word `at` starts, with all its parts: «регистров и памяти хватает». */
static int find_subjects(const Sentence *sentence, int at)
{
    int start = sentence->clauses[at];
    while (start > 0 && sentence_match(sentence, start, "reading.and") &&
           !(sentence->gaps[start] & GAP_COMMA) && !words_is_number(sentence->words[start - 1]) &&
           *sentence->words[start - 1] != '%')
        start = sentence->clauses[start - 1];
    return start;
}

static int find_comma(const Sentence *sentence, int at)
{
    int end = at + 1;
    while (end < sentence->count &&
           !(sentence->gaps[end] & (GAP_COMMA | GAP_SEMICOLON | GAP_STOP)) &&
           !sentence_match(sentence, end, "reading.resumptions"))
        end++;
    return end;
}

static void find_voices(Sentence *sentence)
{
    for (int i = 0; i < sentence->count; i++) {
        int end = sentence_clause_end(sentence, i), length;
        if (sentence_match(sentence, i, "reading.suppositions"))
            lower_voice(sentence, i, find_resumption(sentence, i), VOICE_UNREAL);
        else if (sentence_match(sentence, i, "reading.would"))
            lower_voice(sentence, sentence->clauses[i], find_comma(sentence, i), VOICE_UNREAL);
        else if (sentence_match(sentence, i, "reading.surpluses") &&
                 !sentence_follows(sentence, i, "reading.denials"))
            lower_voice(sentence, find_subjects(sentence, i), i, VOICE_UNREAL);
        else if (sentence_match(sentence, i, "reading.reasons"))
            lower_voice(sentence, i, sentence_clause_end(sentence, MIN(i + 1, sentence->count - 1)),
                        VOICE_ASIDE);
        else if ((length = sentence_match(sentence, i, "reading.denials")) &&
                 !sentence_match(sentence, i + length - 1, "reading.shortages"))
            lower_voice(sentence, i + length, end, VOICE_UNREAL);
    }
}

Sentence *sentence_new(const char *text)
{
    enum { MAX_WORDS = 400 }; /* more is a listing or a table of data */
    g_autofree char *spelt = spell_out_cells(text);
    /* Neither the brackets of work() nor the comma of 10,731.5 part anything. */
    g_autofree char *joined = g_regex_replace_literal(REGEX("\\(\\)|(?<=\\d),(?=\\d{3}\\.\\d)"),
                                                      spelt, -1, 0, "", 0, NULL);
    g_autofree char *folded = words_fold(joined);
    join_arguments(folded);
    GByteArray *gaps = g_byte_array_new();
    GStrv words = words_split_with_gaps(folded, WORDS_DECIMALS, gaps);
    int count = (int)g_strv_length(words), dropped = MAX(count - MAX_WORDS, 0);
    for (int i = 0; i < dropped; i++)
        g_free(words[i]);
    count -= dropped;
    memmove(words, words + dropped, (count + 1) * sizeof *words);
    g_byte_array_remove_range(gaps, 0, dropped);

    Sentence *sentence = g_new(Sentence, 1);
    *sentence = (Sentence){words, count, g_byte_array_free(gaps, FALSE), g_new0(guint8, count + 1),
                           g_new0(int, count + 1)};
    find_clauses(sentence);
    find_voices(sentence);
    return sentence;
}

void sentence_free(Sentence *sentence)
{
    g_strfreev(sentence->words);
    g_free(sentence->gaps);
    g_free(sentence->voices);
    g_free(sentence->clauses);
    g_free(sentence);
}

bool sentence_has_type_name(const Sentence *sentence)
{
    for (int i = 1; i < sentence->count; i++)
        if (!sentence->gaps[i] && words_is_number(sentence->words[i]) &&
            words_has_letter(sentence->words[i - 1]))
            return true;
    return false;
}

int sentence_find(const Sentence *sentence, int from, int to, const WordList *list, int line)
{
    for (int i = to; i-- > from;) {
        int found = 0;
        if (word_list_match(list, sentence->words + i, &found) && found == line)
            return i;
    }
    return -1;
}

char *sentence_text(const Sentence *sentence, int from, int to)
{
    GString *text = g_string_new(NULL);
    for (int i = from; i < to; i++) {
        guint8 gap = i > from ? sentence->gaps[i] : 0;
        bool divides = gap & GAP_COLON && words_is_number(sentence->words[i - 1]);
        g_string_append(text, divides ? " / " : gap & GAP_COMMA ? ", " : gap ? " " : "");
        g_string_append(text, sentence->words[i]);
    }
    return g_string_free(text, FALSE);
}
