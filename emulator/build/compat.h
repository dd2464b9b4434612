/* Makes sources that were written for Visual Studio build with gcc. No line changes its number. */
#pragma once

#include "emulator/build/source.h"

#include "emulator/sandbox/bundle.h"

/* It is searched after all others, and has "prelude.h". */
#define COMPAT_FOLDER "compat"

/* Adds the SourceFiles to SOURCE_FOLDER, and the headers that they will miss to COMPAT_FOLDER. */
void compat_lay_out(Bundle *files, const GPtrArray *sources);

/* The names in a source's #include lines, as they are spelt. */
GStrv compat_includes(GBytes *text);

/* Whether an #include could mean this file on Windows, given the right include path. */
bool compat_include_matches(const char *include, const char *name);
