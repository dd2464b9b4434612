/* The emulator's counters as the course teaches them: sectors per request, the degree of bank
 * conflict, divergence and occupancy. */
#pragma once

#include "document/wording.h"
#include "emulator/check/findings.h"

bool traffic_is_global(Traffic traffic);
bool traffic_is_store(Traffic traffic);

/* Sectors per request in global memory; in shared memory, the mean degree of bank conflict, which
 * is the passes over the least that they could be. 0 when there was no request. */
double traffic_measure(Traffic traffic, const TrafficCount *count);

/* Whether it costs at least twice what it could. */
bool traffic_is_wasteful(const TrafficCount *count);

/* The share of a warp's branches at which its threads parted, in per cent. */
double counts_divergence(const Counts *counts);

typedef struct {
    bool known;               /* not without ptxas's count of registers */
    gint64 warps, most_warps; /* on a multiprocessor */
    double percent;
    guint32 limiters; /* a bit for each SmResource; none when the multiprocessor is full */
} KernelOccupancy;

/* Of its largest launch, on the emulated card. */
KernelOccupancy kernel_occupancy(const KernelFindings *kernel);

typedef struct {
    const KernelFindings *kernel;
    const LineFindings *line; /* NULL when no line costs more than it has to */
    Traffic traffic;
} WorstLine;

/* The line whose requests to global memory, or to shared, waste the most in all. */
WorstLine worst_line_find(const Findings *findings, bool global);

/* The solver's figure of the sectors or the banks, for that line's costliest request. */
Figure *worst_line_figure(const WorstLine *worst, const Wording *wording);
