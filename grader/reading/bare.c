/* Numbers that do not say which question they answer go to the questions that are still open. */
#include "grader/reading/search.h"

/* For several answers at once: "1, 3" or «верны 1 и 3». */
static bool place_as_options(Search *search, int ask, const Bare *bares, guint count)
{
    if (search->guide->asks[ask].question->type != &answer_choices)
        return false;
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < count; i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "", bares[i].text);
    search_add_claim(search, bares->piece, ask, text->str, search_closing_rank(bares->piece),
                     false);
    return true;
}

/* A question with an unreadable answer of its own takes none from under another's label. */
static bool is_taken(const Search *search, int ask, const Piece *piece)
{
    if (!piece_follows_label(piece) || piece->ask == ask)
        return false;
    ARRAY_FOREACH (const Claim, claim, search->claims)
        if (claim->ask == ask && !claim->readable && claim_is_in_place(claim))
            return true;
    return false;
}

/* Bare numbers answer the task's open questions in order: «Ответ: 32; 25». That is sure when they
 * come out even, or when a number can go to one question only; but never when several stand under
 * the label of one question, where they may as well be guesses at it. */
static void place_bares(Search *search, const Bare *bares, guint count)
{
    const Piece *piece = bares->piece;
    const Guide *guide = search->guide;
    Rank rank = bares->computed ? RANK_HINTED : search_closing_rank(piece);
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(int));
    for (int i = 0; i < guide->ask_count; i++) {
        bool under = count == 1 && piece->ask != NONE &&
                     (piece->labelled || !search_has_claim(search, 0, piece->ask, rank));
        if (under ? i == piece->ask
                  : (piece->task == NONE || guide->asks[i].task == piece->task) &&
                        !search_has_claim(search, 0, i, MAX(rank, RANK_SAID)) &&
                        !is_taken(search, i, piece))
            g_array_append_val(open, i);
    }
    const int *asks = (const int *)open->data;
    if (open->len == 1 && place_as_options(search, *asks, bares, count))
        return;
    bool crowded = count > 1 && piece_follows_label(piece);
    bool is_sure = rank > RANK_HINTED && (piece->task != NONE || count > 1) && !crowded;
    bool even = open->len == count;
    for (guint i = 0; even && i < count; i++)
        even = search_reads(search, asks[i], bares[i].text);
    for (guint i = 0; i < count; i++) {
        guint takers = 0;
        for (guint j = 0; j < open->len; j++)
            takers += search_reads(search, asks[j], bares[i].text);
        for (guint j = 0; j < open->len; j++) {
            if (even ? j != i : !search_reads(search, asks[j], bares[i].text))
                continue;
            if (even || (takers == 1 && count == 1))
                search_add_claim(search, bares[i].piece, asks[j], bares[i].text, rank, is_sure);
            else if (!bares->computed && (piece->task != NONE || piece->weight == WEIGHT_ANSWER))
                search_add_riddle(search, bares[i].piece, asks[j]);
        }
    }
}

/* «Нитей 13824» suits two questions, and answers the one that nothing else does. */
static void place_by_unit(Search *search, const Bare *bare)
{
    int open = NONE;
    for (guint i = 0; i < bare->takers->len; i++) {
        int ask = g_array_index(bare->takers, int, i);
        if (search_has_claim(search, 0, ask, RANK_SAID))
            continue;
        if (open != NONE)
            return;
        open = ask;
    }
    if (open != NONE)
        search_add_claim(search, bare->piece, open, bare->text, RANK_HINTED, false);
}

static bool stand_together(const Piece *a, const Piece *b)
{
    return a->task == b->task && a->ask == b->ask && a->weight == b->weight;
}

void bare_place_all(Search *search)
{
    g_autoptr(GArray) run = g_array_new(FALSE, FALSE, sizeof(Bare));
    const Bare *all = (const Bare *)search->bares->data;
    for (guint i = 0; i < search->bares->len; i++) {
        if (all[i].takers)
            place_by_unit(search, &all[i]);
        if (!all[i].takers || all[i].piece->weight > WEIGHT_WORKING)
            g_array_append_val(run, all[i]);
        bool ends_run =
            i + 1 == search->bares->len || !stand_together(all[i].piece, all[i + 1].piece);
        if (ends_run && run->len > 0) {
            place_bares(search, (const Bare *)run->data, run->len);
            g_array_set_size(run, 0);
        }
    }
}
