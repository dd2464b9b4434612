/* The host's side of ballast.cu and residency.cu: runs one trial at a time. */
#pragma once

#include "kernels/device.h"
#include "kernels/trial.h"

typedef struct {
    CudaDevice *device;
    DriverAddress census;
    Handshake *handshake;
    DriverAddress handshake_address;
} Stage;

Stage stage_open(CudaDevice *device);
void stage_close(Stage *stage);

/* Each later round waits longer for blocks that are slow to come. `census` means something only
 * when the probe ran. */
LaunchResult stage_run(Stage *stage, const Trial *trial, int round, Census *census);

/* Whether the card can give the ballast and the probe just what the trial asks for them. */
bool stage_can_run(Stage *stage, const Trial *trial);
