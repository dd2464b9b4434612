/* The GPU in this machine. The driver is opened at run time, so the program starts without one. */
#pragma once

#include "kernels/card.h"

typedef struct Gpu Gpu;

/* Opens the first device that CUDA_VISIBLE_DEVICES shows. */
Gpu *gpu_open(GError **error);
void gpu_close(Gpu *gpu);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gpu, gpu_close)

const GpuCard *gpu_card(const Gpu *gpu);

/* Fills in the reading of every probe, calibrating first for what they need. Give it many at once.
 * It fails only when the device does; a probe that cannot be trusted says so in its outcome. */
bool gpu_measure(Gpu *gpu, Probe *probes, size_t count, GError **error);

/* As far as the probes so far have needed it. */
const GpuCalibration *gpu_calibration(const Gpu *gpu);
