/* Lists of the words that the program knows.
 *
 * A list is a wording entry, in lower case and with е for ё. Commas and line ends separate phrases,
 * and a word that ends in * is a stem: "разделяем* памят*, shared". The built-in lists of all
 * languages count at once.
 */
#pragma once

#include <glib.h>

typedef struct WordList WordList;

/* The list of the entry `key`, which is empty if there is no such entry. It lives as long as the
 * process. Threads may call it. */
const WordList *word_list(const char *key);

/* The other names of the option whose text is the entry `key`: those in the entry `key`.words. */
const WordList *word_list_of_option(const char *key);

/* A list that is in no entry. */
WordList *word_list_new(const char *text);
void word_list_free(WordList *list);

int word_list_lines(const WordList *list); /* in the language that has the most */

/* How many of the first `words` the list's longest phrase covers; 0 when none fits. `line` may be
 * NULL; else it is set, when a phrase fits, to that phrase's line, counted from 0. */
int word_list_match(const WordList *list, char *const *words, int *line);
