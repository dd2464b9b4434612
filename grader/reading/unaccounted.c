#include "grader/reading/unaccounted.h"

/* Whether an answer was read from the piece: from that amount of it, unless `amount` is NULL. */
static bool is_claimed(const GArray *claims, const Piece *piece, const Amount *amount)
{
    ARRAY_FOREACH (const Claim, claim, claims)
        if (claim->piece == piece && claim->rank > RANK_TRACE &&
            (!amount || strstr(claim->text, amount->text)))
            return true;
    return false;
}

static bool may_answer(const GArray *claims, const Piece *piece, const Ask *ask)
{
    if (ask_is_choice(ask))
        return words_has_letter(piece->text) && !is_claimed(claims, piece, NULL) &&
               !words_contain(piece->sentence->words, "reading.gave-up");
    ARRAY_FOREACH (const Amount, amount, piece->amounts)
        if (amount->voice == VOICE_PLAIN && !is_claimed(claims, piece, amount))
            return true;
    return false;
}

/* The last word on a task that yields no answer at all, and is not given up. A row of a table
 * is rather what is left of the copied statement. */
static bool ends_unread_task(const Outline *outline, const GArray *claims, const Piece *piece)
{
    if (!piece->last || strchr(piece->text, '\t'))
        return false;
    ARRAY_FOREACH (const Claim, claim, claims)
        if (claim->piece->task == piece->task && claim->rank > RANK_TRACE)
            return false;
    ARRAY_FOREACH (const Piece, other, outline->pieces)
        if (other->task == piece->task && words_contain(other->sentence->words, "reading.gave-up"))
            return false;
    return true;
}

/* A line that is an answer and nothing else: «13; 61,5%», «не хватает регистров». */
static bool is_bare_answer(const Piece *piece, const Ask *ask)
{
    if (strpbrk(piece->text, "=:\t"))
        return false;
    if (!words_has_letter(piece->text))
        return strpbrk(piece->text, "0123456789");
    return ask_is_choice(ask) &&
           answer_read(ask->question, piece->text, &(Value){0}, NULL) == READING_VALUE;
}

static bool is_unread_text(const Outline *outline, const GArray *claims, const Piece *piece,
                           const Ask *ask)
{
    return piece->task == ask->task &&
           (ask->is_own || (!ask_is_choice(ask) && ends_unread_task(outline, claims, piece))) &&
           may_answer(claims, piece, ask);
}

/* What is stated as an answer belongs to the task that it stands under. */
static bool is_within_reach(const Outline *outline, const Piece *piece, const Ask *ask, int index)
{
    if (piece->task == ask->task)
        return piece->ask <= index;
    return !outline->has_section[ask->task] && piece->weight < WEIGHT_ANSWER;
}

const Piece *unaccounted_find(const Outline *outline, const GArray *claims, const Ask *ask,
                              int index)
{
    for (guint i = outline->pieces->len; i-- > 0;) {
        const Piece *piece = &g_array_index(outline->pieces, Piece, i);
        if (piece_follows_label(piece) || piece->unplaced)
            continue;
        if (is_unread_text(outline, claims, piece, ask) ||
            (is_within_reach(outline, piece, ask, index) && is_bare_answer(piece, ask) &&
             !is_claimed(claims, piece, NULL)))
            return piece;
    }
    return NULL;
}
