#include "generator/index.h"

#include "base/error.h"

bool index_check_sizes(const Numbers *bytes, GError **error)
{
    for (int i = 0; i < bytes->count; i++)
        if (bytes->at[i] & (bytes->at[i] - 1))
            return FAIL(error, "access.bad-bytes", ARG("bytes", bytes->at[i]));
    return true;
}

gint64 index_pick(Random *random, const Numbers *numbers)
{
    return numbers->at[random_between(random, 0, numbers->count - 1)];
}

char *index_linear(gint64 factor, const char *variable, gint64 term)
{
    GString *text = g_string_new(variable);
    if (factor != 1)
        g_string_printf(text, strchr(variable, ' ') ? "%d * (%s)" : "%d * %s", (int)factor,
                        variable);
    if (term != 0)
        g_string_append_printf(text, " + %d", (int)term);
    return g_string_free(text, FALSE);
}

char *index_draw(Random *random, gint64 stride)
{
    enum { EVEN, SHARED, WRAPPED, RUNS, SHAPES };
    gint64 shape = random_between(random, 0, SHAPES); /* the extra one is even too */
    gint64 term = random_between(random, 0, 60);
    gint64 run = RANDOM_AMONG(random, 2, 4, 8, 16);
    if (shape == EVEN || shape == SHAPES)
        return index_linear(stride, "tid", term);

    g_autofree char *quotient = g_strdup_printf("tid / %d", (int)run);
    g_autofree char *remainder = g_strdup_printf("tid %% %d", (int)run);
    if (shape != RUNS)
        return index_linear(stride, shape == SHARED ? quotient : remainder, term);
    g_autofree char *outer =
        index_linear(stride * run + RANDOM_AMONG(random, 0, 0, 1, 4), quotient, 0);
    g_autofree char *inner = index_linear(1, remainder, term);
    return g_strconcat(outer, " + ", inner, NULL);
}
