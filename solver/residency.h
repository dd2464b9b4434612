/* How many blocks of a kernel a multiprocessor holds at once: counted on paper, and read from a
 * real card that ballast has shrunk to the paper's size. */
#pragma once

#include "emulator/rules/residency.h"
#include "solver/device.h"
#include "solver/kind.h"

/* The rules and the probes know nothing of each other, but list the resources in one order. */
G_STATIC_ASSERT((int)RESOURCE_WARPS == SM_WARPS && (int)RESOURCE_BLOCKS == SM_BLOCKS &&
                (int)RESOURCE_REGISTERS == SM_REGISTERS && (int)RESOURCE_SHARED == SM_SHARED &&
                (int)RESOURCE_COUNT == SM_RESOURCES);

static inline Residency residency_count(const LaunchNeeds *launch, Model model)
{
    return model == MODEL_HARDWARE ? residency_on_hardware(launch) : residency_by_textbook(launch);
}

/* Adds RESOURCE_COUNT probes. */
void residency_probe(const LaunchNeeds *launch, const GpuCard *card, GArray *probes);

typedef struct {
    gint64 warps, blocks;
    guint32 limiters;
    guint32 maybe; /* resources whose reading is a lower bound that equals `blocks` */
} ResidencyReading;

/* Reads those probes. The new `note` lists their readings, or says why they settle nothing. */
bool residency_read(const LaunchNeeds *launch, const GpuCard *card, const Probe *probes,
                    ResidencyReading *reading, Message **note);
