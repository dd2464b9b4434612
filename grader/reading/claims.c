/* Each piece of a work is tried as a whole answer first (gist.c), and then as a sentence (offer.c).
 * After that, whole tasks are read by their kernels' names (subject.c) and by the order of their
 * lines, and the numbers that are left over go to the questions that are left open (bare.c).
 * Corrections and hedges come last (afterthought.c). */
#include "grader/reading/claims.h"

#include "grader/reading/search.h"

static void claim_clear(void *data)
{
    g_free(((Claim *)data)->text);
}

static void bare_clear(void *data)
{
    Bare *bare = data;
    g_free(bare->text);
    g_clear_pointer(&bare->takers, g_array_unref);
}

/* Text in an answer's place that gives no answer is kept for a person to read. */
static void keep_riddle(Search *search, const Piece *piece)
{
    int ask = search_addressee(search, piece);
    for (int i = 0; i < search->guide->ask_count; i++) {
        bool may_answer = ask != NONE
                              ? i == ask
                              : piece->task == NONE || search->guide->asks[i].task == piece->task;
        if (may_answer)
            search_add_riddle(search, piece, i);
    }
}

/* An answer that has lost its label may be that of any question which is left blank. */
static void keep_lost(Search *search, const Piece *piece)
{
    for (int i = 0; i < search->guide->ask_count; i++)
        if (strpbrk(piece->text, "0123456789") || strchr(piece->text, ' ') ||
            search_reads(search, i, piece->text))
            search_add_riddle(search, piece, i);
}

/* A field is taken as it stands, unless it holds a sentence. */
static bool read_field(Search *search, const Piece *piece)
{
    const TypedAnswer *field = piece->field;
    bool is_plain = field->doubt || field->originals || !strchr(piece->text, ' ') ||
                    !words_has_letter(piece->text) || search_reads(search, piece->ask, piece->text);
    if (is_plain)
        search_add_claim(search, piece, piece->ask, piece->text, RANK_STATED, true);
    return is_plain;
}

static bool has_sure_claim(const Search *search, guint from, int ask)
{
    for (guint i = from; i < search->claims->len; i++) {
        const Claim *claim = &g_array_index(search->claims, Claim, i);
        if (claim->ask == ask && claim->rank >= RANK_SAID && (claim->sure || !claim->readable))
            return true;
    }
    return false;
}

/* A row of the statement's table, or of one that works through it. */
static bool is_data_row(const Piece *piece)
{
    enum { LEAST_FIGURES = 6 };
    return piece->weight < WEIGHT_ANSWER && !piece->labelled &&
           g_unichar_isalpha(g_utf8_get_char(piece->text)) &&
           piece_count_figures(piece) >= LEAST_FIGURES;
}

static void read_piece(Search *search, const Piece *piece)
{
    if (piece->lost)
        keep_lost(search, piece);
    if (piece->unplaced)
        keep_riddle(search, piece);
    if (piece->lost || piece->unplaced || is_data_row(piece))
        return;
    if ((piece->field && piece->ask != NONE && read_field(search, piece)) ||
        gist_read_whole(search, piece))
        return;
    bool gave_up = words_contain(piece->sentence->words, "reading.gave-up");
    if (gave_up && !strpbrk(piece->text, "0123456789"))
        return;
    guint claims_before = search->claims->len, bares_before = search->bares->len;
    int ask = search_addressee(search, piece);
    offer_read_sentence(search, piece);
    if (!has_sure_claim(search, claims_before, ask))
        gist_read_head(search, piece);

    bool in_place =
        piece->weight == WEIGHT_ANSWER || (piece->labelled && piece->weight == WEIGHT_CLOSING);
    bool gave_something =
        search->bares->len > bares_before ||
        search_has_claim(search, claims_before, piece->labelled ? ask : NONE, RANK_SAID);
    if (in_place && !gave_something && !gave_up)
        keep_riddle(search, piece);
}

static int compare_claims(const void *a, const void *b)
{
    const Piece *left = ((const Claim *)a)->piece, *right = ((const Claim *)b)->piece;
    return (left > right) - (left < right);
}

GArray *claims_of(const Outline *outline, const Guide *guide)
{
    g_autoptr(GArray) bares = ARRAY_NEW(Bare, bare_clear);
    Search search = {outline, guide, ARRAY_NEW(Claim, claim_clear), bares};
    ARRAY_FOREACH (const Piece, piece, outline->pieces)
        read_piece(&search, piece);
    for (int task = 0; task < guide->section_count; task++) {
        subject_read_all(&search, task);
        gist_read_in_order(&search, task);
    }
    bare_place_all(&search);
    for (guint i = 0; i < outline->pieces->len; i++)
        afterthought_read(&search, &g_array_index(outline->pieces, Piece, i));
    g_array_sort(search.claims, compare_claims);
    return search.claims;
}
