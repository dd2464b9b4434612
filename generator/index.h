/* What the tasks about a warp's loads draw alike: an element's size, and an index into an array. */
#pragma once

#include "exam/settings/field.h"
#include "generator/random.h"

/* Whether each number of the setting `bytes` is the size of an element. */
bool index_check_sizes(const Numbers *bytes, GError **error);

gint64 index_pick(Random *random, const Numbers *numbers);

/* A new expression in `tid` that steps through an array by about `stride` elements: evenly, in
 * runs, or with several threads on one element. */
char *index_draw(Random *random, gint64 stride);

/* A new "3 * tid + 5", with no factor 1 and no term 0. */
char *index_linear(gint64 factor, const char *variable, gint64 term);
