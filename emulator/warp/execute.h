/* The interpreter's inner loop. */
#pragma once

#include "emulator/warp/machine.h"

/* Runs a ready path until it comes to `next_pc` or beyond, parts, waits, calls or returns, or the
 * launch ends. A path whose lanes have exited is left with an empty mask. */
void execute_path(Machine *machine, Warp *warp, Path *path, guint32 next_pc);
