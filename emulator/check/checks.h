/* All the checkers and counters, ready to watch launches and add what they see to the findings. */
#pragma once

#include "emulator/check/findings.h"
#include "emulator/warp/observer.h"

typedef struct Checks Checks;

/* Both must outlive the result. */
Checks *checks_new(Memory *memory, Findings *findings);
void checks_free(Checks *checks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Checks, checks_free)

/* The observers for the next launch, whose kernel is one of `module`. The findings are up to date
 * once it has ended. */
const Observer *checks_observers(Checks *checks, const PtxModule *module, guint *count);
