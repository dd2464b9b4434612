/* GLib's Unicode functions, with a short way for Latin and Russian letters. Reading a work calls
 * them for each of its characters many times over. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <string.h>

enum { CYRILLIC_A = 0x410, CYRILLIC_SMALL_A = 0x430, CYRILLIC_SMALL_YA = 0x44F };

/* A letter from А to я, and so not ё; or a Latin letter or a digit. */
static inline bool letter_is_plain(gunichar c)
{
    return c < 0x80 ? g_ascii_isalnum(c) : c >= CYRILLIC_A && c <= CYRILLIC_SMALL_YA;
}

/* As g_utf8_get_char(). */
static inline gunichar letter_at(const char *text)
{
    guchar first = text[0];
    if (first < 0x80)
        return first;
    bool is_pair = (first & 0xE0) == 0xC0 && (text[1] & 0xC0) == 0x80;
    return is_pair ? (first & 0x1FU) << 6 | (text[1] & 0x3FU) : g_utf8_get_char(text);
}

/* As g_unichar_tolower(). */
static inline gunichar letter_lower(gunichar c)
{
    if (c < 0x80)
        return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c;
    if (!letter_is_plain(c))
        return g_unichar_tolower(c);
    return c < CYRILLIC_SMALL_A ? c + (CYRILLIC_SMALL_A - CYRILLIC_A) : c;
}

/* As g_unichar_toupper(). */
static inline gunichar letter_upper(gunichar c)
{
    if (c < 0x80 || !letter_is_plain(c))
        return g_unichar_toupper(c);
    return c >= CYRILLIC_SMALL_A ? c - (CYRILLIC_SMALL_A - CYRILLIC_A) : c;
}

/* As g_unichar_isalpha(). */
static inline bool letter_is_alpha(gunichar c)
{
    return c < 0x80 ? g_ascii_isalpha(c) : letter_is_plain(c) || g_unichar_isalpha(c);
}

/* Past the letters that `text` starts with. */
static inline const char *letters_skip(const char *text)
{
    while (letter_is_alpha(letter_at(text)))
        text = g_utf8_next_char(text);
    return text;
}

/* As g_unichar_to_utf8(), but returns the end of what it wrote. */
static inline char *letter_put(char *out, gunichar c)
{
    if (c >= 0x800)
        return out + g_unichar_to_utf8(c, out);
    if (c >= 0x80)
        *out++ = (char)(0xC0 | c >> 6);
    *out++ = (char)(c >= 0x80 ? 0x80 | (c & 0x3F) : c);
    return out;
}

/* Whether `text` starts with one of `characters`. */
static inline bool letter_is_one_of(const char *text, const char *characters)
{
    if ((guchar)*text < 0x80)
        return *text && strchr(characters, *text);
    for (const char *at = characters; (at = strchr(at, *text)); at++)
        if (letter_at(at) == letter_at(text))
            return true;
    return false;
}

/* New valid UTF-8 in NFC, from any bytes. */
char *letters_compose(const char *text);

/* Whether letters_compose() is sure to leave the text as it is. */
bool letters_are_composed(const char *text);

/* The same in NFD, except that й and ё may stay whole. */
char *letters_decompose(const char *text);
