/* How many blocks of a kernel a multiprocessor holds at once. */
#pragma once

#include <stdbool.h>

#include "emulator/rules/devices.h"

#define UNLIMITED G_MAXINT32

typedef enum { SM_WARPS, SM_BLOCKS, SM_REGISTERS, SM_SHARED, SM_RESOURCES } SmResource;

typedef struct {
    const Device *device; /* for its rules of allocation */
    Limits limits;
    gint64 threads, regs, shared_bytes;
} LaunchNeeds;

/* What one block takes of each resource, and how many blocks each allows. */
typedef struct {
    gint64 warps, warp_regs, regs, shared_bytes;
    gint64 allowed[SM_RESOURCES]; /* UNLIMITED for what the kernel does not use */
    gint64 blocks;                /* the least of those; 0 when the launch fails */
    guint32 limiters;             /* a bit for each SmResource that allows no more */
} Residency;

/* A card hands out registers and shared memory in whole units; the textbook only divides. */
Residency residency_on_hardware(const LaunchNeeds *launch);
Residency residency_by_textbook(const LaunchNeeds *launch);

/* Sets `blocks` and `limiters` from `allowed`. */
void residency_settle(Residency *residency);

/* Whether registers are handed out to whole blocks, as on compute capability 1.x, not to warps. */
bool residency_regs_by_block(const Device *device);

/* A block must fit its limit of registers with its warps rounded up to a multiple of this. */
int residency_warp_unit(const Device *device);
