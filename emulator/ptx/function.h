/* A kernel or a device function: its heading, and its body if it has one. */
#pragma once

#include "emulator/ptx/locations.h"

/* Reads what follows .entry or .func. */
void ptx_read_function(PtxParser *p, PtxLocations *locations, bool is_kernel);
