/* A name as words of capital letters: what the variant's sum and all comparing start from. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { LETTER_IE = 0x415, LETTER_IO = 0x401 }; /* Е and Ё */

typedef struct {
    const char *start, *end; /* in NameWords.text */
    gunichar *letters;       /* capitals; in a Cyrillic word, look-alikes are made Cyrillic */
    int length;
    bool has_look_alike;
    bool has_small_letter;
} NameWord;

typedef struct {
    char *text; /* the name, through letters_decompose() */
    gunichar *letters;
    int count;
    NameWord *words;
} NameWords;

/* Anything but a letter ends a word, except apostrophes, accents and invisible characters. */
NameWords *name_words_new(const char *name);
void name_words_free(NameWords *words);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NameWords, name_words_free)

/* Whether a word is two initials with no stops, as in «Иванов ИИ». */
bool name_word_is_two_initials(const NameWords *words, const NameWord *word);

/* For a Cyrillic letter whose capital looks like a Latin one, that Latin letter in lower case: 'h'
 * for «н». Else 0. */
char name_latin_twin(gunichar letter);
