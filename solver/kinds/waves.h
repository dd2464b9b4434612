/* Waves: a grid with more blocks than the GPU holds at once. */
#pragma once

#include "solver/device.h"
#include "solver/kind.h"

typedef struct {
    gint64 sms, blocks;
    gint64 threads; /* in a block; may be UNSET */
    /* With `threads`, these decide `per_sm`. They are UNSET when the task just gives it. */
    gint64 sm_warps, sm_blocks;
    gint64 per_sm;
} Waves;

extern const Kind kind_waves;
