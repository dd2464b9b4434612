/* Loads, stores and atomics. Each runs an instruction in the lanes of a mask, which is not 0. */
#pragma once

#include "emulator/warp/machine.h"

void access_load(Machine *machine, Warp *warp, Frame *frame, const PtxInstruction *instruction,
                 guint32 mask);
void access_store(Machine *machine, Warp *warp, Frame *frame, const PtxInstruction *instruction,
                  guint32 mask);
void access_atomic(Machine *machine, Warp *warp, Frame *frame, const PtxInstruction *instruction,
                   guint32 mask);

/* Reads from a generic address for a built-in function that the path's lowest lane calls. A bad
 * address is told to the observers, and gives false. */
bool access_read(Machine *machine, const Warp *warp, const Path *path, guint64 address, void *to,
                 guint32 bytes);
