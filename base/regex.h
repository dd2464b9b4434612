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
