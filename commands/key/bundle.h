/* What a machine with a GPU needs to measure an exam's key. */
#pragma once

#include "commands/outcome.h"
#include "document/wording.h"

/* A ZIP with two scripts, a README in `wording`, and an exam that has only the papers, their keys
 * and the labs' programs to be timed: no student, and neither the settings nor the secret. Either
 * script leaves evidence.db, for command_solve() to import. */
GBytes *command_bundle(const char *dir, const Wording *wording, GError **error);

/* The same, as the file `out`. */
bool command_save_bundle(const char *dir, const char *out, const Wording *wording, GError **error);
