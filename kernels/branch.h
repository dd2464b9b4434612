/* The host's side of branch.cu. */
#pragma once

#include "kernels/device.h"

void branch_measure(CudaDevice *device, Probe **probes, size_t count);
