/* __syncthreads, and its forms that count. */
#pragma once

#include "emulator/warp/machine.h"

/* For a block whose threads have all exited or wait at a barrier: tells the observers, and lets the
 * waiting ones go. False if there are none. */
bool barrier_release(Machine *machine);
