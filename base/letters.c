#include "base/letters.h"

/* NFC neither replaces these, nor joins them to what precedes them. */
static inline bool stays_in_nfc(gunichar c)
{
    static const struct {
        gunichar first, last;
    } blocks[] = {
        {0x0400, 0x045F}, /* Cyrillic */
        {0x0000, 0x02FF}, /* Latin */
        {0x0391, 0x03C9}, /* Greek */
        {0x2010, 0x209F}, /* punctuation and indexes */
        {0x2190, 0x230B}, /* arrows and operators */
    };
    for (size_t i = 0; i < G_N_ELEMENTS(blocks); i++)
        if (c >= blocks[i].first && c <= blocks[i].last)
            return true;
    return false;
}

static bool needs_no_parting(gunichar c)
{
    enum { SMALL_IO = 0x451, CAPITAL_IO = 0x401, NUMERO = 0x2116 };
    return c < 0xC0 || letter_is_plain(c) || c == SMALL_IO || c == CAPITAL_IO || c == NUMERO ||
           (c >= 0x2010 && c <= 0x209F);
}

/* False for broken UTF-8 too. One or two bytes, as nearly every letter has, need no call. */
static inline bool all_stay(const char *text, bool (*stays)(gunichar))
{
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        guchar first = *at;
        if (first < 0x80)
            continue;
        bool is_pair = first >= 0xC2 && first <= 0xDF && (at[1] & 0xC0) == 0x80;
        if (!stays(is_pair ? letter_at(at) : g_utf8_get_char_validated(at, -1)))
            return false;
    }
    return true;
}

static char *normalize(const char *text, GNormalizeMode mode)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_utf8_normalize(valid, -1, mode);
}

bool letters_are_composed(const char *text)
{
    return all_stay(text, stays_in_nfc);
}

char *letters_compose(const char *text)
{
    return letters_are_composed(text) ? g_strdup(text) : normalize(text, G_NORMALIZE_NFC);
}

char *letters_decompose(const char *text)
{
    return all_stay(text, needs_no_parting) ? g_strdup(text) : normalize(text, G_NORMALIZE_NFD);
}
