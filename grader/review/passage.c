/* The same sentence differs between a document and its printed page: lines break, lists gain
 * numbers, and 48/64 becomes a fraction without a slash. So both texts are cut down to their
 * visible characters, and aligned by Smith and Waterman's method. A small bonus for starting and
 * ending at the edge of a word or a piece tells the answer "8" from the 8 in "128". */
#include "grader/review/passage.h"

#include <stdbool.h>

enum {
    MATCH = 10,
    MISS = 6,
    SHORT_QUOTE = 8, /* characters; it must be found whole, and a longer one by half */
    MAX_QUOTE = 1000,
    MAX_TEXT = 200000,
};

typedef struct {
    gunichar c;
    guint piece, from, to;
    int opens, closes; /* 1 at the edge of a word, and 2 at that of a piece */
} Sign;

static void add_signs(GArray *signs, const char *text, guint piece, guint most)
{
    for (const char *at = text; *at && signs->len < most; at = g_utf8_next_char(at)) {
        if (!g_unichar_isgraph(g_utf8_get_char(at)) || g_unichar_isspace(g_utf8_get_char(at)))
            continue;
        const char *next = g_utf8_next_char(at);
        gunichar plain[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
        g_unichar_fully_decompose(g_utf8_get_char(at), TRUE, plain, G_N_ELEMENTS(plain));
        Sign sign = {g_unichar_tolower(plain[0]),
                     piece,
                     at - text,
                     next - text,
                     at == text ? 2 : !g_unichar_isalnum(g_utf8_get_char(g_utf8_prev_char(at))),
                     *next ? !g_unichar_isalnum(g_utf8_get_char(next)) : 2};
        g_array_append_val(signs, sign);
    }
}

/* The best alignment that ends at some sign of the text and some sign of the quote. */
typedef struct {
    int score;
    guint start; /* in the text */
} Alignment;

/* Moves `column`, which has an Alignment for each sign of the quote, on to the text's sign `at`.
 * Returns the best of those that end in a match there. */
static Alignment advance(Alignment *column, const GArray *quote, const Sign *sign, guint at)
{
    Alignment diagonal = {0}, above = {0}, best = {0};
    for (guint i = 0; i < quote->len; i++) {
        Alignment left = column[i], here = left.score > above.score ? left : above;
        if (diagonal.score > here.score)
            here = diagonal;
        here.score -= MISS;
        if (g_array_index(quote, Sign, i).c == sign->c) {
            Alignment matched =
                diagonal.score > sign->opens ? diagonal : (Alignment){sign->opens, at};
            matched.score += MATCH;
            here = matched.score > here.score ? matched : here;
            best = matched.score > best.score ? matched : best;
        }
        diagonal = left;
        column[i] = above = here.score > 0 ? here : (Alignment){0};
    }
    return best;
}

GArray *passages_find(const char *const *pieces, guint count, const char *words)
{
    g_autoptr(GArray) quote = g_array_new(FALSE, FALSE, sizeof(Sign));
    g_autoptr(GArray) text = g_array_new(FALSE, FALSE, sizeof(Sign));
    add_signs(quote, words, 0, MAX_QUOTE);
    for (guint i = 0; i < count; i++)
        add_signs(text, pieces[i], i, MAX_TEXT);

    GArray *found = g_array_new(FALSE, FALSE, sizeof(Passage));
    g_autofree Alignment *column = g_new0(Alignment, quote->len);
    int record = (int)quote->len * (quote->len <= SHORT_QUOTE ? MATCH : MATCH / 2);
    for (guint at = 0; quote->len > 0 && at < text->len; at++) {
        const Sign *end = &g_array_index(text, Sign, at);
        Alignment best = advance(column, quote, end, at);
        int score = best.score + end->closes;
        if (score < record)
            continue;
        if (score > record)
            g_array_set_size(found, 0);
        record = score;
        const Sign *start = &g_array_index(text, Sign, best.start);
        Passage passage = {start->piece, start->from, end->piece, end->to};
        g_array_append_val(found, passage);
    }
    return found;
}
