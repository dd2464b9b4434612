/* Reads a sentence by its words. Each amount, and each option that a clause names, is offered to
 * the questions within the sentence's reach, and goes to the one that it fits best:
 *
 *     Получаем 20 транзакций, эффективность 10 %.
 */
#include "grader/reading/quoted.h"
#include "grader/reading/search.h"

/* Something that the sentence offers to one question. */
typedef struct {
    Claim claim;
    Fit fit;
} Offer;

typedef struct {
    Search *search;
    const Piece *piece;
    GArray *offers;
} Offering;

static Rank rank_of(const Piece *piece, FitLevel level, Voice voice)
{
    if (voice == VOICE_UNREAL || level <= FIT_BARE)
        return RANK_TRACE;
    if (voice == VOICE_ASIDE)
        return level == FIT_NAMED || piece->weight > WEIGHT_WORKING ? RANK_HINTED : RANK_TRACE;
    if (piece->weight > WEIGHT_WORKING || (piece->last && level > FIT_UNIT))
        return search_closing_rank(piece);
    return level > FIT_UNIT ? RANK_SAID : RANK_HINTED;
}

static bool asks_the_same(const Guide *guide, int task, const Ask *other)
{
    for (int i = 0; i < guide->ask_count; i++)
        if (guide->asks[i].task == task && guide->asks[i].cues == other->cues)
            return true;
    return false;
}

/* A sentence speaks of its own task. It reaches another that has no section of its own, or any
 * when it sums up and calls things by their names. */
static bool reaches(const Offering *at, int index, FitLevel level)
{
    const Piece *piece = at->piece;
    const Ask *ask = &at->search->guide->asks[index];
    if (ask_is_named(ask) && index != piece->ask)
        return ask->task == piece->task && level <= FIT_BARE; /* the rest is subject.c's */
    if (ask->task == piece->task || piece_follows_label(piece))
        return ask->task == piece->task;
    if (!piece->summary && asks_the_same(at->search->guide, piece->task, ask))
        return false;
    bool sums_up = piece->summary || (piece->task == NONE && piece->weight == WEIGHT_ANSWER);
    if (sums_up || (piece->task == NONE && !at->search->outline->has_section[ask->task]))
        return true;
    return level == FIT_NAMED &&
           (!at->search->outline->has_section[ask->task] || piece->weight > WEIGHT_WORKING);
}

/* The sentence's own task comes first, and within a task the question that it stands under. */
static int compare_offers(const Offering *at, const Offer *a, const Offer *b)
{
    const Piece *piece = at->piece;
    const Offer *pair[] = {a, b};
    int own[2], under[2];
    for (int i = 0; i < 2; i++) {
        bool at_home = at->search->guide->asks[pair[i]->claim.ask].task == piece->task;
        own[i] = at_home && pair[i]->fit.level > FIT_UNIT && !piece->summary;
        under[i] = at_home + (pair[i]->claim.ask == piece->ask);
    }
    if (own[0] != own[1] || a->fit.level != b->fit.level)
        return own[0] != own[1] ? own[0] - own[1] : fit_compare(a->fit, b->fit);
    return under[0] != under[1] ? under[0] - under[1] : fit_compare(a->fit, b->fit);
}

static void offer(Offering *at, int ask, const char *text, Fit fit, Rank rank, bool sure)
{
    Offer offer = {search_make_claim(at->search, at->piece, ask, text, rank), fit};
    bool lacks_a_size = at->search->guide->asks[ask].question->type == &answer_dimensions &&
                        !text[strspn(text, "0123456789")];
    offer.claim.sure &= sure && rank > RANK_HINTED && !lacks_a_size;
    g_array_append_val(at->offers, offer);
}

/* `fits` has an Offer for each question, of which those as good as `best` are tied. */
static void keep_bare(Offering *at, const Amount *amount, const Offer *fits, const Offer *best)
{
    const Piece *piece = at->piece;
    bool is_working = piece->weight == WEIGHT_WORKING, has_unit = best->fit.level > FIT_BARE;
    int ask = search_addressee(at->search, piece);
    bool is_option = ask != NONE && ask_is_choice(&at->search->guide->asks[ask]);
    bool misfits = piece_follows_label(piece) && !search_reads(at->search, ask, amount->text);
    if (amount->voice != VOICE_PLAIN || misfits ||
        (is_working && !(piece->last && (amount->computed || has_unit || is_option))))
        return;
    Bare bare = {piece, g_strdup(amount->text), is_working,
                 has_unit ? g_array_new(FALSE, FALSE, sizeof(int)) : NULL};
    for (int i = 0; has_unit && i < at->search->guide->ask_count; i++)
        if (fits[i].fit.level == best->fit.level)
            g_array_append_val(bare.takers, i);
    g_array_append_val(at->search->bares, bare);
}

/* An amount that fits nothing may yet be an answer that was put in words that we do not know. */
static void leave_faint_traces(Offering *at, const Amount *amount)
{
    const Search *search = at->search;
    for (int i = 0; i < search->guide->ask_count; i++) {
        const Ask *ask = &search->guide->asks[i];
        const Piece *piece = at->piece;
        bool leads_up =
            piece->task == ask->task - 1 && piece->last && !piece->labelled && !amount->computed;
        bool is_near =
            piece->task == ask->task ||
            (piece->task == NONE && strchr(piece->text, '\t') && !amount->option) ||
            ((leads_up || piece->task == NONE) && !search->outline->has_section[ask->task]);
        if (!is_near || ask_is_choice(ask) || g_str_equal(amount->text, ask->question->label) ||
            amount->thing >= 0 || amount->spelt ||
            fit_has_other_unit(ask, piece->sentence, amount) ||
            !search_reads(search, i, amount->text))
            continue;
        offer(at, i, amount->text, (Fit){FIT_NO}, RANK_TRACE, false);

        bool is_rival = at->piece->weight == WEIGHT_ANSWER &&
                        search_addressee(search, at->piece) == i && amount->voice == VOICE_PLAIN &&
                        !amount->computed && amount_subject_thing(at->piece->sentence, amount) < 0;
        Claim *trace = &g_array_index(at->offers, Offer, at->offers->len - 1).claim;
        trace->rivalry = is_rival ? RIVAL_OF_NEIGHBOUR : RIVAL_OF_BLANK;
    }
}

/* An amount in another unit may be the answer, converted, and only a person can say. True when it
 * is left so for some question, and must not be placed as a bare number. */
static bool leave_in_other_unit(Offering *at, const Amount *amount)
{
    const Piece *piece = at->piece;
    const Sentence *sentence = piece->sentence;
    const Guide *guide = at->search->guide;
    /* An amount that is all that follows a label does not answer the neighbours as well. */
    bool is_all = amount->start == 0 && amount->end + 1 == sentence->count;
    bool is_addressed = is_all && piece_follows_label(piece) &&
                        fit_has_other_unit(&guide->asks[piece->ask], sentence, amount);
    bool left = false;
    for (int i = 0; i < guide->ask_count; i++) {
        if (!reaches(at, i, FIT_BARE) || (is_addressed && i != piece->ask) ||
            !fit_has_other_unit(&guide->asks[i], sentence, amount))
            continue;
        g_autofree char *text = g_strjoin(" ", amount->text, sentence->words[amount->end], NULL);
        offer(at, i, is_all ? piece->text : text, (Fit){FIT_NO}, RANK_TRACE, false);
        g_array_index(at->offers, Offer, at->offers->len - 1).claim.in_other_unit = true;
        left = true;
    }
    return left && !sentence_match(sentence, amount->end, "reading.harmless");
}

/* «После удлинения строки конфликтов нет» is not about the degree that was asked for. */
static Voice voice_for(const Offering *at, int ask, int word, Voice voice)
{
    return sentence_find(at->piece->sentence, 0, word, at->search->guide->asks[ask].contraries,
                         CONTRARY_BEFORE) >= 0
               ? VOICE_UNREAL
               : voice;
}

/* «4 на блок» is not yet the count for the whole grid. */
static bool is_partial(const Offering *at, int ask, const Amount *amount)
{
    return sentence_find(at->piece->sentence, amount->subject, amount->tail,
                         at->search->guide->asks[ask].contraries, CONTRARY_BESIDE) >= 0;
}

/* An amount goes to the question that it fits best, and leaves a trace with the others. */
static void offer_amount(Offering *at, const Amount *amount)
{
    const Guide *guide = at->search->guide;
    g_autofree Offer *all = g_new0(Offer, guide->ask_count);
    const Offer *best = NULL;
    int equals = 0;
    for (int i = 0; i < guide->ask_count; i++) {
        if (!reaches(at, i, FIT_NAMED) ||
            (at->piece->ask == i && g_str_equal(amount->text, guide->asks[i].question->label) &&
             !at->piece->labelled))
            continue;
        all[i] = (Offer){
            {i}, fit_amount(&guide->asks[i], at->piece->sentence, amount, &all[i].claim.value)};
        if (all[i].fit.level == FIT_NO || !reaches(at, i, all[i].fit.level)) {
            all[i].fit.level = FIT_NO;
            continue;
        }
        int order = best ? compare_offers(at, &all[i], best) : 1;
        equals = order > 0 ? 1 : equals + (order == 0);
        best = order > 0 ? &all[i] : best;
    }
    if (!best || best->fit.level == FIT_BARE) {
        leave_faint_traces(at, amount);
        if (leave_in_other_unit(at, amount) || !best)
            return;
    }
    bool decided = equals == 1 && best->fit.level > FIT_BARE;
    if (!decided)
        keep_bare(at, amount, all, best);
    for (const Offer *each = all; each < all + guide->ask_count; each++) {
        bool wins = decided && each == best;
        bool is_choice = ask_is_choice(&guide->asks[each->claim.ask]);
        if (each->fit.level == FIT_NO ||
            (!wins && (is_choice || best->fit.level > each->fit.level + 1)))
            continue;
        /* «Разделяемая память (п. 4)» must agree with itself. */
        Voice voice = amount->option && amount->voice == VOICE_ASIDE ? VOICE_PLAIN : amount->voice;
        bool counts =
            wins && (!amount->option || at->piece->weight > WEIGHT_WORKING || at->piece->last);
        offer(at, each->claim.ask, amount->text, amount->option ? (Fit){FIT_NAMED} : each->fit,
              counts ? rank_of(
                           at->piece, each->fit.level,
                           voice_for(at, each->claim.ask, amount->start,
                                     is_partial(at, each->claim.ask, amount) ? VOICE_ASIDE : voice))
                     : RANK_TRACE,
              true);
    }
}

/* «Меньше всего блоков допускает память, она и ограничивает» blames what was named last. */
static void offer_antecedent(Offering *at, int index, int clause)
{
    const Ask *ask = &at->search->guide->asks[index];
    int cue =
        sentence_find(at->piece->sentence, clause, sentence_clause_end(at->piece->sentence, clause),
                      ask->cues, CUE_SUFFICIENT);
    bool alone;
    g_autofree char *text =
        ask_is_choice(ask) && cue >= 0 && at->piece->sentence->voices[cue] == VOICE_PLAIN
            ? fit_last_option(ask, at->piece->sentence, 0, clause, &alone)
            : NULL;
    if (text)
        offer(at, index, text, (Fit){FIT_QUALIFIED}, RANK_HINTED, false);
}

/* If so, «не хватает регистров» under that task is its own option, and no other task's. */
static bool has_choice(const Guide *guide, int task)
{
    for (int i = 0; i < guide->ask_count; i++)
        if (guide->asks[i].task == task && ask_is_choice(&guide->asks[i]))
            return true;
    return false;
}

static void offer_options(Offering *at, int clause)
{
    const Piece *piece = at->piece;
    for (int i = 0; i < at->search->guide->ask_count; i++) {
        const Ask *ask = &at->search->guide->asks[i];
        if (ask->task != piece->task && !piece->summary &&
            has_choice(at->search->guide, piece->task))
            continue;
        Fit fit;
        bool hedged = false;
        g_autofree char *text = reaches(at, i, FIT_NAMED)
                                    ? fit_options(ask, at->piece->sentence, clause, &fit, &hedged)
                                    : NULL;
        if (!text && ask->task == piece->task && reaches(at, i, FIT_NAMED))
            offer_antecedent(at, i, clause);
        if (!text || !reaches(at, i, fit.level))
            continue;
        Voice voice = voice_for(at, i, clause, at->piece->sentence->voices[clause]);
        Rank rank = rank_of(piece, fit.level, voice);
        bool foreign = ask->task != piece->task && fit.level < FIT_NAMED;
        if (piece->weight == WEIGHT_WORKING && piece_count_figures(piece) > 1)
            rank = RANK_TRACE; /* a row of a table that compares them all */
        if (fit.level == FIT_BARE && piece->weight > WEIGHT_WORKING && voice != VOICE_UNREAL &&
            !foreign)
            rank = RANK_HINTED;
        offer(at, i, text, fit, rank, !hedged && (!foreign || piece->weight > WEIGHT_WORKING));
        if (hedged)
            g_array_index(at->offers, Offer, at->offers->len - 1).claim.readable = false;
    }
}

/* «Регистрами и разделяемой памятью» is one answer in two clauses. */
static bool merge_options(const Offering *at, Offer *into, const Offer *offer)
{
    const Ask *ask = &at->search->guide->asks[into->claim.ask];
    if (!ask_is_choice(ask) ||
        words_is_number(offer->claim.text) != words_is_number(into->claim.text) ||
        !words_has_letter(offer->claim.text) || !words_has_letter(into->claim.text))
        return false;
    into->claim.value.choices |= offer->claim.value.choices;
    into->claim.sure &= offer->claim.sure;
    g_free(into->claim.text);
    into->claim.text =
        answer_describe(ask->question, &into->claim.value, wording_builtin(LANGUAGE_EN));
    return true;
}

/* Within a sentence only the best fit to a question counts: «эффективность 67%, остальные 33%». */
static void accept_offers(Offering *at)
{
    Offer *all = (Offer *)at->offers->data;
    guint count = at->offers->len;
    for (guint i = 0; i < count; i++) {
        for (guint j = 0; j < count && all[i].claim.rank > RANK_TRACE; j++) {
            if (j == i || all[j].claim.ask != all[i].claim.ask ||
                all[j].claim.rank < all[i].claim.rank)
                continue;
            bool numbered = !words_has_letter(all[j].claim.text) &&
                            ask_is_choice(&at->search->guide->asks[all[i].claim.ask]);
            if ((all[j].fit.level > all[i].fit.level && !numbered) ||
                (j < i && all[j].fit.level == all[i].fit.level &&
                 merge_options(at, &all[j], &all[i])))
                all[i].claim.rank = RANK_TRACE;
        }
    }
    for (guint i = 0; i < count; i++)
        g_array_append_val(at->search->claims, all[i].claim);
}

static void read_clauses(Offering *at)
{
    const Sentence *sentence = at->piece->sentence;
    const GArray *amounts = at->piece->amounts;
    guint next = 0;
    for (int clause = 0, end; clause < sentence->count; clause = end) {
        end = sentence_clause_end(sentence, clause);
        offer_options(at, clause);
        for (; next < amounts->len && g_array_index(amounts, Amount, next).start < end; next++)
            offer_amount(at, &g_array_index(amounts, Amount, next));
    }
}

/* The options of a lecturer's own question have no other names than their printed texts. A sentence
 * that is not the question's own must call it by its words, or else only raises a doubt. */
static void read_quoted_options(Offering *at, int index)
{
    const Piece *piece = at->piece;
    const Ask *ask = &at->search->guide->asks[index];
    Quoted quoted = quoted_options(ask->question, piece->sentence);
    bool is_addressed = search_addressee(at->search, piece) == index;
    if (!quoted.stated) {
        if (quoted.denied && (is_addressed || !piece_follows_label(piece)))
            search_add_riddle(at->search, piece, index);
        return;
    }
    bool is_cued =
        sentence_find(piece->sentence, 0, piece->sentence->count, ask->cues, CUE_SUFFICIENT) >= 0;
    bool closes = piece->weight > WEIGHT_WORKING;
    Value value = value_choices(quoted.stated);
    g_autofree char *text = answer_describe(ask->question, &value, wording_builtin(LANGUAGE_EN));
    if (is_addressed || is_cued)
        offer(at, index, text, (Fit){FIT_UNIT},
              is_addressed && closes ? search_closing_rank(piece) : RANK_HINTED, false);
    else if (!piece_follows_label(piece))
        offer(at, index, text, (Fit){FIT_NO}, RANK_TRACE, false);
}

void offer_read_sentence(Search *search, const Piece *piece)
{
    g_autoptr(GArray) offers = g_array_new(FALSE, FALSE, sizeof(Offer));
    Offering offering = {search, piece, offers};
    read_clauses(&offering);
    for (int i = 0; i < search->guide->ask_count; i++)
        if (ask_is_choice(&search->guide->asks[i]) &&
            (search->guide->asks[i].task == piece->task || i == piece->ask))
            read_quoted_options(&offering, i);
    accept_offers(&offering);
}
