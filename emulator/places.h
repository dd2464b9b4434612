/* Puts the card's findings in the user's terms: their files' names, and lines for host calls. */
#pragma once

#include "emulator/build/binaries.h"
#include "emulator/check/findings.h"

/* `stacks` is that member of the card's report (emulator/card/card.h). */
bool places_resolve(Findings *findings, const json_t *stacks, const Binaries *binaries,
                    GError **error);
