/* An instruction's name with its modifiers, such as "mul.rn.ftz.f32". A decoder takes out the
 * modifiers that it knows; if any other is left, the instruction is not one that it can run. */
#pragma once

#include <stdbool.h>

typedef struct {
    char text[96];
} OpsMnemonic;

typedef struct {
    char kind; /* b, u, s or f */
    int bits;
} OpsType;

/* False if the text is too long to be an instruction of ours. */
bool ops_mnemonic_init(OpsMnemonic *mnemonic, const char *text);

/* Whether what is left is one of the names, which are parted by spaces. */
bool ops_is(const OpsMnemonic *mnemonic, const char *names);

/* The same for the part before the first dot. */
bool ops_starts(const OpsMnemonic *mnemonic, const char *names);

/* Takes out the first modifier that is among the words. Returns its place among them, or -1. */
int ops_take_one_of(OpsMnemonic *mnemonic, const char *words);

static inline bool ops_take(OpsMnemonic *mnemonic, const char *words)
{
    return ops_take_one_of(mnemonic, words) >= 0;
}

/* Takes out the first type, of 8 to 64 bits. Half precision does not count as one. */
bool ops_take_type(OpsMnemonic *mnemonic, OpsType *type);

/* The place of a word among those of a list, or -1. */
int ops_find_word(const char *words, const char *word, int length);
