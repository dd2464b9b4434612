/* A task that asks the same of kernelA, kernelB and so on is read by those names. A name that opens
 * a clause takes all that is said up to the next one:
 *
 *     Ядра A и B не запустятся, у обоих слишком много нитей. C: то же, что у kernelA.
 */
#include "base/regex.h"
#include "exam/answers/reading.h"
#include "grader/reading/search.h"

typedef struct {
    Search *search;
    const Section *section;
    guint64 parts; /* those that are being spoken of */
} Subjects;

/* "A" is kernelA, unless it is the article of "A block dimension is too large". */
static char *spell_out_initials(const char *text)
{
    return g_regex_replace(
        REGEX("(?<![\\w=])(?<![Kk]ernel )(?!A (?:block|grid) )([A-F])(?![\\w\\[=])"), text, -1, 0,
        "kernel\\1", 0, NULL);
}

/* How many words from `at` on name a kernel, which is then added to `parts`. */
static int match_name(const Subjects *subjects, const Sentence *sentence, int at, guint64 *parts)
{
    for (int i = 0; at < sentence->count && i < subjects->section->count; i++) {
        const Ask *ask = &subjects->search->guide->asks[subjects->section->first + i];
        int length = word_list_match(ask->names, sentence->words + at, NULL);
        if (length > 0) {
            *parts |= G_GUINT64_CONSTANT(1) << i;
            return length;
        }
    }
    return 0;
}

/* Past a run of names, «A, B и D»; `at` itself when none stands there. */
static int skip_names(const Subjects *subjects, const Sentence *sentence, int at, guint64 *parts)
{
    if (sentence_follows(sentence, at, "reading.comparisons"))
        return at;
    int end = at;
    for (int length; (length = match_name(subjects, sentence, at, parts));) {
        end = at + length;
        at = end + sentence_match(sentence, end, "reading.and");
    }
    return end;
}

static void claim_verdict(Subjects *subjects, const Piece *piece, const Sentence *sentence,
                          int from, int to)
{
    Search *search = subjects->search;
    from += from < to && g_str_equal(sentence->words[from], "=");
    for (int i = 0; i < subjects->section->count && from < to; i++) {
        int ask = subjects->section->first + i;
        if (!(subjects->parts >> i & 1))
            continue;
        g_autofree char *whole = sentence_text(sentence, from, to);
        bool alone = true;
        g_autofree char *text =
            search_reads(search, ask, whole)
                ? g_steal_pointer(&whole)
                : fit_last_option(&search->guide->asks[ask], sentence, from, to, &alone);
        if (text)
            search_add_claim(
                search, piece, ask, text,
                piece->weight > WEIGHT_WORKING ? search_closing_rank(piece) : RANK_SAID, alone);
        else if (piece->weight == WEIGHT_ANSWER || !search_has_claim(search, 0, ask, RANK_SAID))
            search_add_riddle(search, piece, ask);
    }
}

static void read_piece(Subjects *subjects, const Piece *piece)
{
    g_autofree char *text =
        piece->task != NONE ? spell_out_initials(piece->text) : g_strdup(piece->text);
    g_autoptr(Sentence) respelt = g_str_equal(text, piece->text) ? NULL : sentence_new(text);
    const Sentence *sentence = respelt ? respelt : piece->sentence;
    int from = 0;
    for (int at = 0; at < sentence->count; at++) {
        guint64 parts = 0;
        int end = skip_names(subjects, sentence, at, &parts);
        if (end == at)
            continue;
        claim_verdict(subjects, piece, sentence, from, MAX(sentence->clauses[at], from));
        subjects->parts = parts;
        from = end;
        at = end - 1;
    }
    claim_verdict(subjects, piece, sentence, from, sentence->count);
}

void subject_read_all(Search *search, int task)
{
    Subjects subjects = {search, &search->guide->sections[task]};
    if (!ask_is_named(&search->guide->asks[subjects.section->first]))
        return;
    ARRAY_FOREACH (const Piece, piece, search->outline->pieces) {
        bool in_reach = piece->task == task ? piece->ask == NONE : piece->task == NONE;
        /* Outside the task's own section, a name holds for its sentence only. */
        if (piece->task != task || piece->ask != NONE || piece->weight == WEIGHT_ANSWER)
            subjects.parts = 0;
        if (in_reach)
            read_piece(&subjects, piece);
    }
}
