/* What a machine with a GPU needs to measure an exam's key. */
#pragma once

#include "commands/outcome.h"
#include "document/wording.h"

/* A ZIP with a script, a README in `wording`, and an exam that has only the papers and
 * their keys: no student, no work, and neither the settings nor the secret. The script leaves
 * evidence.db, for command_solve() to import. */
GBytes *command_bundle(const char *dir, const Wording *wording, GError **error);
