/* Finds quoted words again in a text that may spell them a little differently. */
#pragma once

#include <glib.h>

/* From byte `from` of the piece `first` to just before byte `to` of the piece `last`. */
typedef struct {
    guint first, from, last, to;
} Passage;

/* The Passages of `pieces` that are most like `words`, in order; none when nothing is much like
 * them. Pieces are paragraphs, cells or single words. */
GArray *passages_find(const char *const *pieces, guint count, const char *words);
