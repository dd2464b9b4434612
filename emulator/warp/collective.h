/* What the lanes of a warp do together: __syncwarp, shuffles, votes, matches and reductions. */
#pragma once

#include "emulator/warp/machine.h"

/* Runs a collective for which all the lanes have come, and makes their paths ready; false if there
 * is none. In a warp that `is_stuck` the missing lanes will never come, and are not waited for. */
bool collective_release(Machine *machine, Warp *warp, bool is_stuck);
