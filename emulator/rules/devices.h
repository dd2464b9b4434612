/* What a GPU of each compute capability offers. docs/tasks.md gives the sources. */
#pragma once

#include <glib.h>

enum { WARP_SIZE = 32 };

/* The seven limits that a paper prints, in the course's order. Shared memory is in bytes. */
typedef struct {
    gint64 sm_warps, sm_blocks;
    gint64 sm_regs, block_regs, thread_regs;
    gint64 sm_shared, block_shared;
} Limits;

typedef struct {
    const char *name; /* "8.6" */
    Limits limits;
    int block_threads;
    int reg_unit;        /* registers are handed out in multiples of this */
    int reg_partitions;  /* the register file's parts, each of which holds whole warps */
    int shared_unit;     /* in bytes */
    int shared_reserved; /* bytes that the driver adds to each block */
    gint64 block_dimensions[3], grid_dimensions[3];
} Device;

/* All that are known, from the oldest. */
const Device *devices_known(gsize *count);

/* The one whose rules a real card follows: its own, or the last before it. */
const Device *device_for_card(int major, int minor);

int device_major(const Device *device);

/* 8.6 */
double device_capability(const Device *device);
