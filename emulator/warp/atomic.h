/* The arithmetic of atomics, which redux.sync shares. */
#pragma once

#include "emulator/ptx/module.h"

/* What takes the place of `old`. `replacement` is for compare-and-swap. A card's atomics on global
 * memory take subnormal floats for zeros, and those on shared memory do not. */
guint64 atomic_result(PtxAtomic operation, PtxType type, bool flushes, guint64 old, guint64 operand,
                      guint64 replacement);
