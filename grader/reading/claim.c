#include "grader/reading/claim.h"

#include "exam/answers/reading.h"
#include "grader/reading/fit.h"

/* Something that one sentence offers to one question. */
typedef struct {
    Claim claim;
    Fit fit;
} Offer;

/* A number that stands as an answer, with nothing to say to which question. */
typedef struct {
    const Piece *piece;
    char *text;
    bool computed;
} Bare;

typedef struct {
    const Outline *outline;
    const Guide *guide;
    GArray *claims, *bares;
    guint64 named; /* by part: the questions of the task whose name came last, as kernelA does */
    int named_task;

    const Piece *piece;
    const Sentence *sentence;
    GArray *offers;
} Search;

static void claim_clear(void *data)
{
    g_free(((Claim *)data)->text);
}

static void bare_clear(void *data)
{
    g_free(((Bare *)data)->text);
}

static Claim make_claim(const Search *search, const Piece *piece, int ask, const char *text,
                        Rank rank)
{
    Claim claim = {ask, piece, g_strdup(text), .rank = rank, .sure = !piece->unsure};
    const Question *question = search->guide->asks[ask].question;
    claim.readable = answer_read(question, text, &claim.value, NULL) == READING_VALUE;
    return claim;
}

static void add_claim(Search *search, const Piece *piece, int ask, const char *text, Rank rank,
                      bool sure)
{
    Claim claim = make_claim(search, piece, ask, text, rank);
    claim.sure &= sure;
    g_array_append_val(search->claims, claim);
}

static Rank rank_of_weight(const Piece *piece)
{
    return piece->weight == WEIGHT_ANSWER ? RANK_STATED : RANK_CONCLUDED;
}

static Rank rank_of(const Piece *piece, FitLevel level, Voice voice)
{
    if (voice == VOICE_UNREAL || level <= FIT_BARE)
        return RANK_TRACE;
    if (voice == VOICE_ASIDE)
        return level == FIT_NAMED || piece->weight > WEIGHT_WORKING ? RANK_HINTED : RANK_TRACE;
    if (piece->weight > WEIGHT_WORKING || (piece->last && level > FIT_UNIT))
        return rank_of_weight(piece);
    return level > FIT_UNIT ? RANK_SAID : RANK_HINTED;
}

static bool has_names(const Ask *ask)
{
    return word_list_lines(ask->names) > 0;
}

/* A sentence speaks of its own task. It reaches another that has no section of its own, or any
 * when it sums up and calls things by their names. */
static bool reaches(const Search *search, int index, FitLevel level)
{
    const Piece *piece = search->piece;
    const Ask *ask = &search->guide->asks[index];
    if (has_names(ask)) {
        int part = index - search->guide->sections[ask->task].first;
        if (search->named_task == ask->task ? !(search->named >> part & 1) : index != piece->ask)
            return ask->task == piece->task && level <= FIT_BARE;
    }
    if (ask->task == piece->task)
        return true;
    bool sums_up = piece->summary || (piece->task == NONE && piece->weight == WEIGHT_ANSWER);
    if (sums_up || (piece->task == NONE && !search->outline->has_section[ask->task]))
        return true;
    return level == FIT_NAMED &&
           (!search->outline->has_section[ask->task] || piece->weight > WEIGHT_WORKING);
}

/* The sentence's own task comes first, and within a task the question that it stands under. */
static int compare_offers(const Search *search, const Offer *a, const Offer *b)
{
    const Piece *piece = search->piece;
    const Offer *pair[] = {a, b};
    int own[2], under[2];
    for (int i = 0; i < 2; i++) {
        bool at_home = search->guide->asks[pair[i]->claim.ask].task == piece->task;
        own[i] = at_home && pair[i]->fit.level >= FIT_UNIT && !piece->summary;
        under[i] = at_home + (pair[i]->claim.ask == piece->ask);
    }
    if (own[0] != own[1] || a->fit.level != b->fit.level)
        return own[0] != own[1] ? own[0] - own[1] : fit_compare(a->fit, b->fit);
    return under[0] != under[1] ? under[0] - under[1] : fit_compare(a->fit, b->fit);
}

static void offer(Search *search, int ask, const char *text, Fit fit, Rank rank, bool sure)
{
    Offer offer = {make_claim(search, search->piece, ask, text, rank), fit};
    offer.claim.sure &= sure && rank > RANK_HINTED;
    g_array_append_val(search->offers, offer);
}

static void keep_bare(Search *search, const Amount *amount)
{
    const Piece *piece = search->piece;
    if (amount->voice != VOICE_PLAIN ||
        (piece->weight == WEIGHT_WORKING && !(piece->last && amount->computed)))
        return;
    Bare bare = {piece, g_strdup(amount->text), piece->weight == WEIGHT_WORKING};
    g_array_append_val(search->bares, bare);
}

/* An amount goes to the question that it fits best, and leaves a trace with the others. */
static void offer_amount(Search *search, const Amount *amount)
{
    const Guide *guide = search->guide;
    g_autofree Offer *all = g_new0(Offer, guide->ask_count);
    const Offer *best = NULL;
    int equals = 0;
    for (int i = 0; i < guide->ask_count; i++) {
        if (!reaches(search, i, FIT_NAMED))
            continue;
        all[i] = (Offer){
            {i}, fit_amount(&guide->asks[i], search->sentence, amount, &all[i].claim.value)};
        if (all[i].fit.level == FIT_NO || !reaches(search, i, all[i].fit.level)) {
            all[i].fit.level = FIT_NO;
            continue;
        }
        int order = best ? compare_offers(search, &all[i], best) : 1;
        equals = order > 0 ? 1 : equals + (order == 0);
        best = order > 0 ? &all[i] : best;
    }
    if (!best)
        return;
    bool decided = equals == 1 && best->fit.level > FIT_BARE;
    if (!decided)
        keep_bare(search, amount);
    for (const Offer *each = all; each < all + guide->ask_count; each++) {
        bool wins = decided && each == best;
        bool is_choice = ask_is_choice(&guide->asks[each->claim.ask]);
        if (each->fit.level == FIT_NO ||
            (!wins && (is_choice || best->fit.level > each->fit.level + 1)))
            continue;
        /* «Разделяемая память (п. 4)» must agree with itself. */
        Voice voice = amount->option && amount->voice == VOICE_ASIDE ? VOICE_PLAIN : amount->voice;
        bool counts = wins && (!amount->option || search->piece->weight > WEIGHT_WORKING);
        offer(search, each->claim.ask, amount->text, amount->option ? (Fit){FIT_NAMED} : each->fit,
              counts ? rank_of(search->piece, each->fit.level, voice) : RANK_TRACE, true);
    }
}

static void note_names(Search *search, int from, int to)
{
    guint64 named = 0;
    const Guide *guide = search->guide;
    for (int i = 0; i < guide->ask_count; i++) {
        const Ask *ask = &guide->asks[i];
        if ((ask->task != search->piece->task && search->piece->task != NONE &&
             search->outline->has_section[ask->task]) ||
            sentence_find(search->sentence, from, to, ask->names, 0) < 0)
            continue;
        named |= G_GUINT64_CONSTANT(1) << (i - guide->sections[ask->task].first);
        search->named_task = ask->task;
    }
    /* «kernelA и kernelC запустятся» */
    bool adds = from > 0 && (from == 2 || from - search->sentence->clauses[from - 1] <= 3) &&
                sentence_find(search->sentence, search->sentence->clauses[from - 1], from,
                              word_list("reading.kernel"), 0) >= 0 &&
                search->offers->len == 0;
    if (named)
        search->named = named | (adds ? search->named : 0);
}

static void offer_options(Search *search, int clause)
{
    const Piece *piece = search->piece;
    for (int i = 0; i < search->guide->ask_count; i++) {
        const Ask *ask = &search->guide->asks[i];
        Fit fit;
        bool hedged = false;
        g_autofree char *text = reaches(search, i, FIT_NAMED)
                                    ? fit_options(ask, search->sentence, clause, &fit, &hedged)
                                    : NULL;
        if (!text || !reaches(search, i, fit.level))
            continue;
        Voice voice = search->sentence->voices[clause];
        Rank rank = rank_of(piece, fit.level, voice == VOICE_UNREAL ? VOICE_UNREAL : voice);
        bool foreign = ask->task != piece->task && fit.level < FIT_NAMED;
        if (piece->weight == WEIGHT_WORKING &&
            strchr(piece->text, '\t') != strrchr(piece->text, '\t'))
            rank = RANK_TRACE; /* a row of a table that compares them all */
        if (fit.level == FIT_BARE && piece->weight > WEIGHT_WORKING && voice != VOICE_UNREAL &&
            !foreign)
            rank = RANK_HINTED;
        offer(search, i, text, fit, rank, !hedged && (!foreign || piece->weight > WEIGHT_WORKING));
        if (hedged)
            g_array_index(search->offers, Offer, search->offers->len - 1).claim.readable = false;
    }
}

/* «Регистрами и разделяемой памятью» is one answer in two clauses. */
static bool merge_options(const Search *search, Offer *into, const Offer *offer)
{
    const Ask *ask = &search->guide->asks[into->claim.ask];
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
static void accept_offers(Search *search)
{
    Offer *all = (Offer *)search->offers->data;
    guint count = search->offers->len;
    for (guint i = 0; i < count; i++) {
        for (guint j = 0; j < count && all[i].claim.rank > RANK_TRACE; j++) {
            if (j == i || all[j].claim.ask != all[i].claim.ask ||
                all[j].claim.rank < all[i].claim.rank)
                continue;
            bool numbered = !words_has_letter(all[j].claim.text) &&
                            ask_is_choice(&search->guide->asks[all[i].claim.ask]);
            if ((all[j].fit.level > all[i].fit.level && !numbered) ||
                (j < i && all[j].fit.level == all[i].fit.level &&
                 merge_options(search, &all[j], &all[i])))
                all[i].claim.rank = RANK_TRACE;
        }
    }
    for (guint i = 0; i < count; i++)
        g_array_append_val(search->claims, all[i].claim);
}

static void read_sentence(Search *search)
{
    const Sentence *sentence = search->sentence;
    g_autoptr(GArray) amounts = amounts_of(sentence);
    guint next = 0;
    for (int clause = 0, end; clause < sentence->count; clause = end) {
        end = sentence_clause_end(sentence, clause);
        note_names(search, clause, end);
        offer_options(search, clause);
        for (; next < amounts->len && g_array_index(amounts, Amount, next).start < end; next++)
            offer_amount(search, &g_array_index(amounts, Amount, next));
    }
}

/* The one question that the piece can be the whole answer to; or NONE. */
static int find_addressee(const Search *search)
{
    const Piece *piece = search->piece;
    const Section *section = piece->task != NONE ? &search->guide->sections[piece->task] : NULL;
    if (piece->ask != NONE)
        return piece->ask;
    return section && section->count == 1 ? section->first : NONE;
}

/* «1.1. Варпов в блоке: 16» reads as a number, but it is a step, or answers another question. */
static bool is_about_else(const Search *search, int index)
{
    const Ask *ask = &search->guide->asks[index];
    g_autoptr(GArray) amounts = amounts_of(search->sentence);
    if (amounts->len == 0 || ask_is_choice(ask))
        return false;
    const Amount *amount = &g_array_index(amounts, Amount, 0);
    Value value;
    Fit own = fit_amount(ask, search->sentence, amount, &value);
    bool worded = amount_subject_thing(search->sentence, amount) >= 0;
    if (search->piece->labelled && !worded)
        return false;
    const Section *section = &search->guide->sections[ask->task];
    for (int i = section->first; i < section->first + section->count; i++)
        if (fit_amount(&search->guide->asks[i], search->sentence, amount, &value).level >
            MAX(own.level, FIT_UNIT - (own.level == FIT_NO)))
            return true;
    return own.level == FIT_NO && (worded || amount->thing >= 0);
}

/* Most answers are nothing but the answer, and the answer's own type knows best how to read it. */
static bool read_whole(Search *search)
{
    const Piece *piece = search->piece;
    int ask = find_addressee(search);
    if (ask == NONE || (piece->weight == WEIGHT_WORKING && !piece->labelled && !piece->last))
        return false;
    g_autofree char *text = g_strdup(piece->text);
    for (char *end = text + strlen(text); end > text && strchr(" \t,;|", end[-1]);)
        *--end = '\0';
    Value value;
    Reading reading = answer_read(search->guide->asks[ask].question, text, &value, NULL);
    if (reading != READING_VALUE || is_about_else(search, ask))
        return reading == READING_BLANK;
    bool is_step = piece->weight == WEIGHT_WORKING && !piece->last;
    bool is_sum = piece->weight == WEIGHT_WORKING && strchr(text, '=');
    add_claim(search, piece, ask, text,
              is_step ? (is_sum ? RANK_HINTED : RANK_SAID) : rank_of_weight(piece), !is_sum);
    return true;
}

/* A theory question's options have no other names than their printed texts. */
static void read_quoted_options(Search *search)
{
    int index = find_addressee(search);
    if (index == NONE || !ask_is_choice(&search->guide->asks[index]))
        return;
    enum { SHORTEST_BYTES = 6 };
    const Question *question = search->guide->asks[index].question;
    g_autofree char *folded = words_fold(search->piece->text);
    Value value = value_choices(0);
    for (guint i = 0; i < question->options->len; i++) {
        const Option *option = question_option(question, i);
        g_autofree char *text = words_fold(option->text);
        if (!option->key && strlen(text) >= SHORTEST_BYTES && strstr(folded, text))
            value.choices |= 1U << i;
    }
    if (!value.choices)
        return;
    g_autofree char *text = answer_describe(question, &value, wording_builtin(LANGUAGE_EN));
    bool closes = search->piece->weight > WEIGHT_WORKING;
    offer(search, index, text, (Fit){FIT_UNIT},
          closes ? rank_of_weight(search->piece) : RANK_HINTED, false);
}

static bool has_claimed(const Search *search, guint from, int ask)
{
    for (guint i = from; i < search->claims->len; i++) {
        const Claim *claim = &g_array_index(search->claims, Claim, i);
        if (claim->rank > RANK_HINTED && (ask == NONE || claim->ask == ask))
            return true;
    }
    return false;
}

/* Text in an answer's place that gives no answer is kept for a person to read. */
static void keep_riddle(Search *search, guint claims_before, guint bares_before)
{
    const Piece *piece = search->piece;
    int ask = find_addressee(search);
    bool in_place =
        piece->weight == WEIGHT_ANSWER || (piece->labelled && piece->weight == WEIGHT_CLOSING);
    if (!in_place || search->bares->len > bares_before ||
        has_claimed(search, claims_before, piece->labelled ? ask : NONE) ||
        words_contain(search->sentence->words, "reading.gave-up"))
        return;
    for (int i = 0; i < search->guide->ask_count; i++) {
        if (ask != NONE ? i != ask
                        : piece->task != NONE && search->guide->asks[i].task != piece->task)
            continue;
        Claim claim = {i, piece, g_strdup(piece->text), .rank = RANK_TRACE};
        g_array_append_val(search->claims, claim);
    }
}

static void read_piece(Search *search, const Piece *piece)
{
    const TypedAnswer *field = piece->field;
    if (field && piece->ask != NONE) {
        Claim claim = make_claim(search, piece, piece->ask, piece->text, RANK_STATED);
        if (claim.readable || field->doubt || field->originals || !strchr(piece->text, ' ')) {
            g_array_append_val(search->claims, claim);
            return;
        }
        claim_clear(&claim);
    }
    g_autoptr(Sentence) sentence = sentence_new(piece->text);
    g_autoptr(GArray) offers = g_array_new(FALSE, FALSE, sizeof(Offer));
    if (piece->labelled || !search->piece || search->piece->task != piece->task)
        search->named_task = NONE;
    search->piece = piece;
    search->sentence = sentence;
    search->offers = offers;
    guint claims_before = search->claims->len, bares_before = search->bares->len;
    if (read_whole(search))
        return;
    read_sentence(search);
    read_quoted_options(search);
    accept_offers(search);
    keep_riddle(search, claims_before, bares_before);
}

static bool is_answered(const Search *search, int ask, Rank rank)
{
    for (guint i = 0; i < search->claims->len; i++) {
        const Claim *claim = &g_array_index(search->claims, Claim, i);
        if (claim->ask == ask && claim->rank >= rank)
            return true;
    }
    return false;
}

static bool reads(const Search *search, int ask, const Bare *bare)
{
    Value value;
    return answer_read(search->guide->asks[ask].question, bare->text, &value, NULL) ==
           READING_VALUE;
}

/* For several answers at once: "1, 3" or «верны 1 и 3». */
static bool place_as_options(Search *search, int ask, const Bare *bares, guint count)
{
    if (search->guide->asks[ask].question->type != &answer_choices)
        return false;
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < count; i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "", bares[i].text);
    add_claim(search, bares->piece, ask, text->str, rank_of_weight(bares->piece), false);
    return true;
}

/* Bare numbers answer the task's open questions in order: «Ответ: 32; 25». That is sure when they
 * come out even, or when a number can go to one question only. */
static void place_bares(Search *search, const Bare *bares, guint count)
{
    const Piece *piece = bares->piece;
    const Guide *guide = search->guide;
    Rank rank = bares->computed ? RANK_HINTED : rank_of_weight(piece);
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(int));
    for (int i = 0; i < guide->ask_count; i++) {
        bool under = count == 1 && piece->ask != NONE &&
                     (piece->labelled || !is_answered(search, piece->ask, rank));
        if (under ? i == piece->ask
                  : (piece->task == NONE || guide->asks[i].task == piece->task) &&
                        !is_answered(search, i, MAX(rank, RANK_SAID)))
            g_array_append_val(open, i);
    }
    const int *asks = (const int *)open->data;
    if (open->len == 1 && place_as_options(search, *asks, bares, count))
        return;
    bool even = open->len == count;
    for (guint i = 0; even && i < count; i++)
        even = reads(search, asks[i], &bares[i]);
    for (guint i = 0; i < count; i++) {
        guint takers = 0;
        for (guint j = 0; j < open->len; j++)
            takers += reads(search, asks[j], &bares[i]);
        for (guint j = 0; j < open->len; j++) {
            if (even ? j != i : !reads(search, asks[j], &bares[i]))
                continue;
            if (even || (takers == 1 && count == 1))
                add_claim(search, bares[i].piece, asks[j], bares[i].text, rank,
                          rank > RANK_HINTED && (piece->task != NONE || count > 1));
            else if (!bares->computed && (piece->task != NONE || piece->weight == WEIGHT_ANSWER))
                g_array_append_val(search->claims, ((Claim){asks[j], bares[i].piece,
                                                            g_strdup(bares[i].piece->text)}));
        }
    }
}

static int compare_claims(const void *a, const void *b)
{
    const Piece *left = ((const Claim *)a)->piece, *right = ((const Claim *)b)->piece;
    return (left > right) - (left < right);
}

GArray *claims_of(const Outline *outline, const Guide *guide)
{
    g_autoptr(GArray) bares = g_array_new(FALSE, FALSE, sizeof(Bare));
    g_array_set_clear_func(bares, bare_clear);
    Search search = {outline, guide, g_array_new(FALSE, FALSE, sizeof(Claim)), bares,
                     .named_task = NONE};
    g_array_set_clear_func(search.claims, claim_clear);
    for (guint i = 0; i < outline->pieces->len; i++)
        read_piece(&search, &g_array_index(outline->pieces, Piece, i));

    const Bare *all = (const Bare *)bares->data;
    for (guint first = 0, end = 0; first < bares->len; first = end) {
        const Piece *piece = all[first].piece;
        while (end < bares->len && all[end].piece->task == piece->task &&
               all[end].piece->ask == piece->ask && all[end].piece->weight == piece->weight)
            end++;
        place_bares(&search, all + first, end - first);
    }
    g_array_sort(search.claims, compare_claims);
    return search.claims;
}
