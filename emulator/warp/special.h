/* The special registers: threadIdx, blockIdx, the clock and their like. */
#pragma once

#include "emulator/warp/machine.h"

void special_read(const Machine *machine, const Warp *warp, Frame *frame,
                  const PtxInstruction *instruction, guint32 mask);
