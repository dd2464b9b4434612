/* Cuts what people type into words, and finds among them those of the lists of exam/word_list.h. */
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

/* The same from a text that has not been folded. */
GStrv words_of(const char *text, WordsNumbers numbers);

/* What was left out between two words. */
typedef enum {
    GAP_SPACE = 1 << 0,
    GAP_COMMA = 1 << 1,
    GAP_SEMICOLON = 1 << 2,
    GAP_COLON = 1 << 3,
    GAP_DASH = 1 << 4,
    GAP_OPENS = 1 << 5, /* a bracket */
    GAP_CLOSES = 1 << 6,
    GAP_STOP = 1 << 7,
} WordsGap;

/* Also adds to `gaps` a byte of WordsGaps for what precedes each word, and one for the end. */
GStrv words_split_with_gaps(const char *folded, WordsNumbers numbers, GByteArray *gaps);

bool words_has_letter(const char *text);
bool words_is_number(const char *word);

/* How many of the first `words` the longest phrase of the entry `key` covers; 0 when none fits or
 * there is no such entry. */
int words_match(char *const *words, const char *key);

/* The same for an entry whose lines are numbered from 0; `line` is set when a phrase fits. */
int words_match_line(char *const *words, const char *key, int *line);

/* Whether a phrase of the entry stands anywhere among the words. */
bool words_contain(char *const *words, const char *key);

/* How many of the first `words` spell a number below 1000, as «двадцать шесть» does; or 0. */
int words_match_number(char *const *words, int *number);
