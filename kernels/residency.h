/* Measures resident blocks: finds the card's ceilings, checks each kind of trial on a case with a
 * known answer, and only then runs the probes that need that kind. */
#pragma once

#include "kernels/device.h"

void residency_measure(CudaDevice *device, Probe **probes, size_t count,
                       GpuCalibration *calibration);
