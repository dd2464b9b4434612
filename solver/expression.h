/* An integer expression of C over a thread's place in the grid, such as an array's index or the
 * condition of a branch. One compiled form serves the solver and the GPU. */
#pragma once

#include <glib.h>

#include "kernels/probe.h"

/* It may use threadIdx.x, .y and .z, blockIdx.x, blockDim.x and .y, warpSize, `tid` for
 * threadIdx.x, and `i` for blockIdx.x * blockDim.x + threadIdx.x. All are of the type int. */
bool expression_compile(const char *text, ProbeProgram *program, GError **error);

typedef struct {
    gint64 thread[3];
    gint64 block;
    gint64 block_size[2];
} ThreadPlace;

/* What C leaves undefined, as on a division by zero or an overflow. It is below any int. */
#define EXPRESSION_UNDEFINED G_MININT64

/* The values for `count` threads, a warp at most. */
void expression_evaluate(const ProbeProgram *program, const ThreadPlace *places, int count,
                         gint64 *values);
