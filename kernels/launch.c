#include "kernels/launch.h"

static bool card_takes_grid(const GpuCard *card, const uint32_t grid[3])
{
    for (int axis = 0; axis < 3; axis++)
        if (grid[axis] > (uint32_t)card->grid_dimensions[axis])
            return false;
    return true;
}

/* A launch cannot be called off, so a vast grid is tried only if it is going to be refused: for its
 * dimensions, or because a single such block is. */
static bool would_run_long(CudaDevice *device, DriverKernel *kernel, LaunchShape shape,
                           void **arguments)
{
    if (device_is_quick(device, shape.grid) || !card_takes_grid(&device->card, shape.grid))
        return false;
    shape.grid[0] = shape.grid[1] = shape.grid[2] = 1;
    return device_try_launch(device, kernel, shape, arguments) == LAUNCH_RAN;
}

static ProbeReading try_launch(CudaDevice *device, const ProbeLaunch *launch, DriverAddress mark)
{
    DriverKernel *kernel =
        device_kernel(device, "launch", "leave_mark", device_nearest_regs(launch->regs));
    uint32_t regs = device_kernel_regs(device, kernel);
    LaunchShape shape = {.shared_bytes = launch->shared_bytes};
    memcpy(shape.grid, launch->grid, sizeof shape.grid);
    memcpy(shape.block, launch->block, sizeof shape.block);
    DriverAddress never = 0;
    void *arguments[] = {&mark, &never};

    if (regs < launch->regs || would_run_long(device, kernel, shape, arguments))
        return (ProbeReading){PROBE_TOO_BIG};
    return (ProbeReading){launch->regs && regs > launch->regs ? PROBE_AT_LEAST : PROBE_EXACT,
                          .launch = {device_try_launch(device, kernel, shape, arguments), regs}};
}

void launch_measure(CudaDevice *device, Probe **probes, size_t count)
{
    bool wanted[DEVICE_MOST_REGS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        wanted[device_nearest_regs(probes[i]->launch.regs)] = true;
    device_compile(device, "launch", wanted);

    g_autofree uint32_t *marks = g_new(uint32_t, count);
    DriverAddress output = device_alloc(device, count * sizeof *marks);
    for (size_t i = 0; i < count; i++)
        probes[i]->reading = try_launch(device, &probes[i]->launch, output + i * sizeof *marks);
    device_download(device, marks, output, count * sizeof *marks);
    device_free(device, output);

    for (size_t i = 0; i < count; i++) {
        ProbeReading *reading = &probes[i]->reading;
        bool ran = reading->launch.result == LAUNCH_RAN;
        if (reading->outcome != PROBE_TOO_BIG && ran != (marks[i] != 0))
            *reading = (ProbeReading){PROBE_NOISY};
    }
}
