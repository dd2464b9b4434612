/* Divergence: how a condition on the thread's index splits the warps. */
#pragma once

#include "solver/device.h"
#include "solver/expression.h"
#include "solver/kind.h"

enum { DIVERGENCE_MOST_WARPS = 32 }; /* in a block */

typedef struct {
    gint64 divergent_warps;
    gint64 entering_warps, active_lanes; /* inside the branch */
} BranchTally;

typedef struct {
    char *condition;
    gint64 block[3], blocks;

    /* These follow from the rest. */
    ProbeProgram program;
    bool blocks_differ;                         /* the condition uses blockIdx.x */
    guint32 first_masks[DIVERGENCE_MOST_WARPS]; /* the lanes that enter, in block 0 */
    BranchTally first, all;                     /* of block 0, and of the grid */
} Divergence;

extern const Kind kind_divergence;
