/* Frames, and the instructions that take a path into and out of them. */
#pragma once

#include "emulator/warp/machine.h"

/* `caller` is NULL for the kernel. NULL if the block's stacks would be too deep or too large. */
Frame *calls_new_frame(Machine *machine, const PtxFunction *function, Frame *caller);
void calls_free_frame(Machine *machine, Frame *frame);

/* Each runs the path's instruction. Lanes that call another function than the lowest does are
 * split off, and stay at the call. */
void calls_enter(Machine *machine, Warp *warp, Path *path);
void calls_return(Machine *machine, Warp *warp, Path *path);

/* Ends the path's threads, wherever they are. The kernel's frame is kept for the next block. */
void calls_exit(Machine *machine, Warp *warp, Path *path);
