/* The host's side of grid.cu. */
#pragma once

#include "kernels/device.h"

void grid_measure(CudaDevice *device, Probe **probes, size_t count);
