/* The functions that PTX only declares, and the driver provides. */
#pragma once

#include "emulator/warp/machine.h"

/* Runs the path's call in each of its lanes, in order. An unknown name ends the launch. */
void builtins_call(Machine *machine, const Warp *warp, const Path *path, const char *name);
