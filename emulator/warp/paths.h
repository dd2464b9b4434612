/* A warp's paths, and the order in which they run. */
#pragma once

#include "emulator/warp/machine.h"

/* Runs a warp until each of its lanes has exited, waits at a barrier or spins. True if some spin,
 * so that it needs another turn before the barrier can open. */
bool paths_run(Machine *machine, Warp *warp);
