/* Russian names in Latin letters, as file names have them. */
#pragma once

typedef enum {
    LATIN_USUAL,  /* j is й, x is кс, c is ц */
    LATIN_BY_EYE, /* j is ж, x is х, c is к */
    LATIN_HABITS,
} LatinHabit;

/* The same new string for a word in Cyrillic and for its usual transliterations. */
char *latin_key(const char *word, LatinHabit habit);
