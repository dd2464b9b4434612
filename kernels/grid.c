#include "kernels/grid.h"

#include "kernels/wire.h"

enum { FIRST_TRIED_BLOCKS = 1024, GROWTH = 8, MAX_THREADS_PER_SM = 1 << 22 };

static double volume(const uint32_t size[3])
{
    return (double)size[0] * size[1] * size[2];
}

/* Tries ever longer rows of blocks until one reaches the last element. 0 when none can. */
static uint32_t blocks_to_reach(CudaDevice *device, uint32_t size, uint32_t threads,
                                DriverAddress output)
{
    DriverKernel *kernel = device_kernel(device, "grid", "reach_end", 0);
    uint32_t blocks = 0;
    DEVICE_CALL(device, cuMemsetD8Async, output, 0, sizeof blocks, device->stream);
    for (LaunchShape row = device_row(FIRST_TRIED_BLOCKS, threads);
         !blocks && device_is_quick(device, row.grid); row.grid[0] *= GROWTH) {
        if (device_try_launch(device, kernel, row, (void *[]){&size, &output}) != LAUNCH_RAN)
            break;
        device_download(device, &blocks, output, sizeof blocks);
    }
    return blocks;
}

static bool find_grid(CudaDevice *device, const ProbeGrid *grid, DriverAddress output,
                      LaunchShape *shape)
{
    double max_threads = (double)MAX_THREADS_PER_SM * device->card.sms;
    if (volume(grid->size) > MIN(max_threads, INT32_MAX))
        return false;
    for (int axis = 0; axis < 3; axis++) {
        shape->block[axis] = grid->block[axis];
        shape->grid[axis] = blocks_to_reach(device, grid->size[axis], grid->block[axis], output);
        if (!shape->grid[axis])
            return false;
    }
    return device_is_quick(device, shape->grid) &&
           volume(shape->grid) * volume(shape->block) <= max_threads;
}

static ProbeReading count_grid(CudaDevice *device, ProbeGrid grid, DriverAddress output)
{
    LaunchShape shape = {0};
    if (!find_grid(device, &grid, output, &shape))
        return (ProbeReading){PROBE_TOO_BIG};
    GridCount count = {.watched_element = {UINT32_MAX, UINT32_MAX, UINT32_MAX}};
    device_upload(device, output, &count, sizeof count);
    if (device_try_launch(device, device_kernel(device, "grid", "count_grid", 0), shape,
                          (void *[]){&grid, &output}) != LAUNCH_RAN)
        return (ProbeReading){PROBE_TOO_BIG};
    device_download(device, &count, output, sizeof count);

    const Tally *inside = &count.inside;
    if (inside->passing_threads != (uint64_t)volume(grid.size))
        return (ProbeReading){PROBE_NOISY};
    ProbeReading reading = {PROBE_EXACT, .grid = {
                                             .threads = inside->threads,
                                             .idle = inside->threads - inside->passing_threads,
                                             .warps = inside->warps,
                                             .divergent_warps = inside->divergent_warps,
                                         }};
    memcpy(reading.grid.grid, shape.grid, sizeof shape.grid);
    memcpy(reading.grid.watched_element, count.watched_element, sizeof count.watched_element);
    return reading;
}

void grid_measure(CudaDevice *device, Probe **probes, size_t count)
{
    DriverAddress output = device_alloc(device, sizeof(GridCount));
    for (size_t i = 0; i < count; i++)
        probes[i]->reading = count_grid(device, probes[i]->grid, output);
    device_free(device, output);
}
