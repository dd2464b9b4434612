#pragma once

#include <glib.h>

/* A constant pattern, compiled when it is first needed. Threads may share it. */
#define REGEX(pattern)                                                                             \
    ({                                                                                             \
        static GRegex *kept;                                                                       \
        if (g_once_init_enter(&kept))                                                              \
            g_once_init_leave(&kept, g_regex_new(pattern, 0, 0, NULL));                            \
        kept;                                                                                      \
    })

/* The number that a group has matched; 0 when it took no part. */
static inline double regex_number(const GMatchInfo *match, int group)
{
    g_autofree char *digits = g_match_info_fetch(match, group);
    return digits ? g_ascii_strtod(digits, NULL) : 0;
}
