/* Words that take an answer back or hedge it. What follows them becomes a rival of that answer, so
 * that a person decides:
 *
 *     Ответ: 4 (а может, 8)          P.S. Во втором задании не 4, а 8
 */
#include "base/regex.h"
#include "exam/answers/reading.h"
#include "grader/reading/search.h"

/* The task that the sentence names, as in «во втором» or «к заданию 2»; else its own. */
static int find_task(const Guide *guide, const Piece *piece)
{
    const Sentence *sentence = piece->sentence;
    for (int i = 1; i < sentence->count; i++) {
        int line = 0, number = 0;
        if (sentence_follows(sentence, i, "submission.task-words") &&
            words_is_number(sentence->words[i]))
            number = (int)g_ascii_strtoll(sentence->words[i], NULL, 10);
        else if (sentence_follows(sentence, i, "reading.heading-leads") &&
                 words_match_line(sentence->words + i, "reading.ordinals", &line) &&
                 !sentence_match(sentence, i + 1, "reading.things"))
            number = line + 1;
        if (guide_find_task(guide, number) != NONE)
            return guide_find_task(guide, number);
    }
    return piece->task;
}

static void add_rival(Search *search, const Piece *piece, int ask, const char *text,
                      Rivalry rivalry)
{
    Claim claim = search_make_claim(search, piece, ask, text, RANK_TRACE);
    claim.rivalry = rivalry;
    g_array_append_val(search->claims, claim);
}

/* The amount is a rival for each question of the task that it fits best. */
static void add_amount(Search *search, const Piece *piece, const Amount *amount, int task,
                       Rivalry rivalry)
{
    const Sentence *sentence = piece->sentence;
    const Section *section = &search->guide->sections[task];
    g_autofree FitLevel *levels = g_new(FitLevel, section->count);
    FitLevel best = FIT_BARE;
    for (int i = 0; i < section->count; i++) {
        const Ask *ask = &search->guide->asks[section->first + i];
        bool is_plain =
            amount->thing < 0 && amount_subject_thing(sentence, amount) < 0 && !amount->spelt;
        levels[i] = fit_amount(ask, sentence, amount, &(Value){0}).level;
        if (is_plain && !ask_is_choice(ask) &&
            search_reads(search, section->first + i, amount->text))
            levels[i] = MAX(levels[i], FIT_BARE);
        best = MAX(best, levels[i]);
    }
    for (int i = 0; i < section->count; i++) {
        bool is_addressed = task != piece->task || piece->ask == NONE ||
                            piece->ask == section->first + i || best > FIT_BARE;
        if (levels[i] == best && is_addressed)
            add_rival(search, piece, section->first + i, amount->text, rivalry);
    }
}

static void add_options(Search *search, const Piece *piece, int from, int task)
{
    const Section *section = &search->guide->sections[task];
    for (int i = section->first; i < section->first + section->count; i++) {
        const Ask *ask = &search->guide->asks[i];
        bool alone;
        g_autofree char *text =
            ask_is_choice(ask) && !ask_is_named(ask)
                ? fit_last_option(ask, piece->sentence, from, piece->sentence->count, &alone)
                : NULL;
        if (text)
            add_rival(search, piece, i, text, RIVAL_OF_EARLIER);
    }
}

/* "4 (8)" */
static bool is_bracketed_twin(const Sentence *sentence, const Amount *amount)
{
    return amount->start > 0 && amount->end == amount->start + 1 &&
           sentence->gaps[amount->start] & GAP_OPENS &&
           !(sentence->gaps[amount->start] & GAP_CLOSES) &&
           sentence->gaps[amount->end] & GAP_CLOSES &&
           words_is_number(sentence->words[amount->start - 1]);
}

static int find_first(const Sentence *sentence, const char *key)
{
    int at = 0;
    while (at < sentence->count && !sentence_match(sentence, at, key))
        at++;
    return at;
}

/* «Ответ: 7,54%» may be two answers with no space between them. */
static void add_run_together(Search *search, const Piece *piece)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (piece->task == NONE || piece->ask != NONE || piece->weight == WEIGHT_WORKING ||
        !g_regex_match(REGEX("(\\d+),\\d+(,\\d)?"), piece->text, 0, &match))
        return;
    g_autofree char *first = g_match_info_fetch(match, 1);
    const Section *section = &search->guide->sections[piece->task];
    for (int i = section->first; section->count > 1 && i < section->first + section->count; i++) {
        if (ask_is_choice(&search->guide->asks[i]))
            continue;
        bool has_two_commas = g_match_info_get_match_count(match) > 2;
        add_rival(search, piece, i, first, has_two_commas ? RIVAL_OF_NEIGHBOUR : RIVAL_OF_BLANK);
    }
}

/* In «4. Хост может её прочитать; 5. …» the hedge is an option's word, and not the student's. */
static bool only_names_options(Search *search, const Piece *piece)
{
    return piece->ask != NONE && ask_is_choice(&search->guide->asks[piece->ask]) &&
           search_reads(search, piece->ask, piece->text);
}

void afterthought_read(Search *search, const Piece *piece)
{
    if (only_names_options(search, piece))
        return;
    const Sentence *sentence = piece->sentence;
    int hedge = find_first(sentence, "reading.afterthoughts"),
        turn = find_first(sentence, "reading.turns");
    int task = hedge < sentence->count ? find_task(search->guide, piece) : piece->task;
    add_run_together(search, piece);
    if (task == NONE)
        return;
    ARRAY_FOREACH (const Amount, amount, piece->amounts) {
        bool is_label = piece->ask != NONE &&
                        g_str_equal(amount->text, search->guide->asks[piece->ask].question->label);
        if (amount->voice == VOICE_UNREAL || is_label)
            continue;
        if (amount->start > hedge)
            add_amount(search, piece, amount, task, RIVAL_OF_EARLIER);
        else if (amount->start > turn || is_bracketed_twin(sentence, amount))
            add_amount(search, piece, amount, task, RIVAL_OF_NEIGHBOUR);
    }
    add_options(search, piece, hedge, task);
}
