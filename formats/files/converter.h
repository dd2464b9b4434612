/* Another program that turns a file into one that we can read. It runs without a shell, in a
 * private folder that is removed afterwards, with limits on its time, memory and output. */
#pragma once

#include <glib.h>

typedef struct {
    const char *const *command; /* looked for on the PATH; its folder is also its $HOME */
    const char *packages;       /* that bring it, for the error when it is missing */
    const char *input, *output; /* files in its folder; with no `output`, what it prints is taken */
    const char *settings_file;  /* one more that it needs there, or NULL */
    const char *settings;
    int seconds, memory_mb;
} Converter;

/* What the converter wrote. Safe to call from many threads. */
GBytes *converter_run(const Converter *converter, GBytes *input, GError **error);
