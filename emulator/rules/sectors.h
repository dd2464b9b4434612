/* Coalescing: a request to global memory moves every aligned sector that any of its lanes is in. */
#pragma once

#include "emulator/rules/request.h"

enum { SECTOR_BYTES = 32, LINE_BYTES = 128 };

/* Lists in rising order the pieces of `size` bytes, numbered from `origin`, in which the lanes'
 * elements start, and returns how many there are. `size` is a power of two. */
int sectors_list_pieces(WarpRequest request, gint64 origin, gint64 size, gint64 pieces[WARP_SIZE]);

int sectors_count(WarpRequest request);

/* The bytes that the lanes ask for, counting each once. */
int sectors_useful_bytes(WarpRequest request);
