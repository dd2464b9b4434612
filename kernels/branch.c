#include "kernels/branch.h"

#include "kernels/wire.h"

enum { MAX_BLOCKS_PER_SM = 512 };

static ProbeReading count_branch(CudaDevice *device, const ProbeBranch *branch, DriverAddress input,
                                 DriverAddress output)
{
    if (branch->blocks > (uint32_t)MAX_BLOCKS_PER_SM * device->card.sms)
        return (ProbeReading){PROBE_TOO_BIG};
    LaunchShape shape = {{branch->blocks, 1, 1},
                         {branch->block[0], branch->block[1], branch->block[2]}};
    BranchCount count = {0};
    device_upload(device, input, &branch->condition, sizeof branch->condition);
    device_upload(device, output, &count, sizeof count);
    if (device_try_launch(device, device_kernel(device, "branch", "count_branch", 0), shape,
                          (void *[]){&input, &output}) != LAUNCH_RAN)
        return (ProbeReading){PROBE_TOO_BIG};
    device_download(device, &count, output, sizeof count);

    if (count.undefined)
        return (ProbeReading){PROBE_NOT_RUN};
    const Tally *tally = &count.entering;
    return (ProbeReading){PROBE_EXACT, .branch = {tally->warps, tally->divergent_warps,
                                                  tally->passing_warps, tally->passing_threads}};
}

void branch_measure(CudaDevice *device, Probe **probes, size_t count)
{
    DriverAddress input = device_alloc(device, sizeof(ProbeProgram));
    DriverAddress output = device_alloc(device, sizeof(BranchCount));
    for (size_t i = 0; i < count; i++)
        probes[i]->reading = count_branch(device, &probes[i]->branch, input, output);
    device_free(device, input);
    device_free(device, output);
}
