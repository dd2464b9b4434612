/* The host's side of launch.cu. */
#pragma once

#include "kernels/device.h"

void launch_measure(CudaDevice *device, Probe **probes, size_t count);
