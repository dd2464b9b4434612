/* Keeps the files in papers/ in step with the settings that may change after they are issued. */
#pragma once

#include "commands/outcome.h"

/* Writes them again if they are stale. It goes with another operation, which it never fails: what
 * it does, or cannot do, is a warning. */
void command_refresh_papers(const char *dir, Outcome *outcome);

/* Only warns that they, or the key's files, are stale or lost. */
void command_check_files(const char *dir, Outcome *outcome);
