/* The host's side of banks.cu. */
#pragma once

#include "kernels/bank_scale.h"
#include "kernels/device.h"

void banks_measure(CudaDevice *device, Probe **probes, size_t count, GpuCalibration *calibration);

/* The raw steps: times the ladders of one width, and any loads that fit the window. */
BankScale banks_fit(CudaDevice *device, uint32_t bytes);
void banks_time(CudaDevice *device, const ProbeLoad *loads, size_t count, uint32_t *cycles);
