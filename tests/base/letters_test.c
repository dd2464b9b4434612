#include "base/letters.h"

#include "tests/support/test.h"

enum { PAST_THE_SHORT_WAYS = 0x3000 };

TEST(each_letter_is_as_glib_has_it)
{
    for (gunichar c = 1; c < PAST_THE_SHORT_WAYS; c++) {
        char ours[8] = {0}, theirs[8] = {0};
        bool is_same = letter_put(ours, c) - ours == g_unichar_to_utf8(c, theirs) &&
                       g_str_equal(ours, theirs) && letter_at(theirs) == c &&
                       letter_lower(c) == g_unichar_tolower(c) &&
                       letter_upper(c) == g_unichar_toupper(c) &&
                       letter_is_alpha(c) == !!g_unichar_isalpha(c);
        if (!is_same)
            ck_abort_msg("U+%04X", c);
    }
}

TEST(each_letter_is_normalized_as_glib_does)
{
    for (gunichar c = 1; c < PAST_THE_SHORT_WAYS; c++) {
        for (const char *const *before = (const char *[]){"", "e", "и", "α", "=", NULL}; *before;
             before++) {
            g_autoptr(GString) text = g_string_append_unichar(g_string_new(*before), c);
            g_autofree char *ours = letters_compose(text->str);
            g_autofree char *theirs = g_utf8_normalize(text->str, -1, G_NORMALIZE_NFC);
            g_autofree char *ours_apart = letters_decompose(text->str);
            g_autofree char *theirs_apart = g_utf8_normalize(text->str, -1, G_NORMALIZE_NFD);
            bool may_stay = g_utf8_strchr("йЙёЁ", -1, c) && g_str_equal(ours_apart, text->str);
            if (!g_str_equal(ours, theirs) || !(may_stay || g_str_equal(ours_apart, theirs_apart)))
                ck_abort_msg("U+%04X after \"%s\"", c, *before);
        }
    }
    g_autofree char *mended = letters_compose("и\u0306\xD0");
    ck_assert_str_eq(mended, "й\uFFFD");
}

TEST(broken_bytes_are_never_taken_for_composed)
{
    for (const char *const *text =
             (const char *[]){"а\xD0", "\xB0а", "\xC0\xAF", "\xE2\x80", "\xE0\x90\xB0", NULL};
         *text; text++)
        ck_assert(!letters_are_composed(*text));
    ck_assert(letters_are_composed("Ёж — 2 ≤ 3"));
}

TEST(a_character_is_found_only_whole)
{
    ck_assert(letter_is_one_of("— а", " –—") && letter_is_one_of(" а", "— "));
    ck_assert(!letter_is_one_of("…", "–—") && !letter_is_one_of("б", "ав"));
    ck_assert(!letter_is_one_of("", " –"));
}
