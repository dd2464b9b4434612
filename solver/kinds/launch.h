/* Launches: whether a kernel starts with a given grid, block, registers and shared memory. */
#pragma once

#include "solver/device.h"
#include "solver/kind.h"

enum { LAUNCH_MOST_CALLS = 4 };

/* In the order of the options. Where several limits are broken, a paper asks for the first. */
typedef enum {
    VERDICT_RUNS,
    VERDICT_THREADS,
    VERDICT_BLOCK,
    VERDICT_GRID,
    VERDICT_SHARED,
    VERDICT_REGISTERS,
    VERDICT_COUNT,
} LaunchVerdict;

typedef struct {
    gint64 grid[3], block[3];
    gint64 regs, shared_bytes; /* UNSET when the task does not say */
} KernelCall;

typedef struct {
    char *device;
    gint64 block_threads, max_block[3], max_grid[3];
    Limits limits; /* only those of a block and a thread count */
    KernelCall calls[LAUNCH_MOST_CALLS];

    const Device *rules; /* these two follow from the rest */
    int count;
} Launches;

/* One call has the first two results; several have one each. */
enum { LAUNCH_VALID, LAUNCH_VIOLATIONS, LAUNCH_OF_FIRST_CALL };

extern const Kind kind_launch;

/* The threads in a block; G_MAXINT32 for any more than that. */
gint64 launch_threads(const KernelCall *call);

/* A bit for each LaunchVerdict that holds. */
guint32 launch_verdicts(const Launches *task, const KernelCall *call);

/* "A" for the first. */
const char *launch_letter(int call);

void launch_probe(const void *params, const GpuCard *card, GArray *probes);
void launch_observe(const void *params, Observation *observation);
