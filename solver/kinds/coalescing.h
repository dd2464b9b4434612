/* Coalescing: how many segments of global memory one warp's load touches. */
#pragma once

#include "emulator/rules/sectors.h"
#include "solver/access.h"

typedef struct {
    Access access;
    gint64 segment; /* in bytes */
} Coalescing;

extern const Kind kind_coalescing;

int coalescing_transactions(const Coalescing *task);
