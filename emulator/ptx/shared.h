/* Which shared variables a kernel needs, so that a block is given only those. */
#pragma once

#include "emulator/ptx/module.h"

/* Sets `shared` in each kernel. */
void ptx_list_shared(PtxModule *module);
