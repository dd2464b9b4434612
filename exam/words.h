/* Finds the words that the program knows in what people type.
 *
 * They are listed in wording entries, in lower case and with е for ё. Commas and line ends separate
 * phrases, and a word that ends in * is a stem: "разделяем* памят*, shared". The built-in lists of
 * all languages count at once.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* In NFC and lower case, with е for ё, "-" for every dash and one space for any run of them; with
 * no invisible characters, no backquotes, and no space or full stop at the end. */
char *words_fold(const char *text);

typedef enum {
    WORDS_WHOLE_NUMBERS, /* "1,5" is two words */
    WORDS_DECIMALS,      /* "1,5" and ".5" are one each */
} WordsNumbers;

/* Splits folded text into runs of letters, numbers ("200 064" is one) and single signs, such as %.
 * Plain punctuation is left out. So is a dash, unless it may be a minus or joins two numbers. */
GStrv words_split(const char *folded, WordsNumbers numbers);

bool words_has_letter(const char *text);
bool words_is_number(const char *word);

/* How many of the first `words` the longest phrase of the entry `key` covers; 0 when none fits or
 * there is no such entry. */
int words_match(char *const *words, const char *key);

/* The same for an entry whose lines are numbered from 0; `line` is set when a phrase fits. */
int words_match_line(char *const *words, const char *key, int *line);

/* Whether a phrase of the entry stands anywhere among the words. */
bool words_contain(char *const *words, const char *key);
