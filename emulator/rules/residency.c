/* Each of a multiprocessor's four resources allows some number of blocks, and the least of the four
 * is how many it holds. With 2048 threads' worth of warps and 65536 registers, blocks of 256
 * threads with 64 registers each are allowed 8 by warps and 4 by registers: 4 blocks. */
#include "emulator/rules/residency.h"

bool residency_regs_by_block(const Device *device)
{
    return device_major(device) == 1;
}

/* 6.0 has two partitions, but launches only what would also fit the four of 6.1. */
int residency_warp_unit(const Device *device)
{
    return device_major(device) <= 2 ? 2 : 4;
}

static gint64 whole_units(gint64 amount, gint64 unit)
{
    return (amount + unit - 1) / unit * unit;
}

static gint64 share_out(gint64 amount, gint64 each)
{
    return each > 0 ? amount / each : UNLIMITED;
}

static gint64 count_by_registers(const LaunchNeeds *launch, bool in_units, Residency *block)
{
    const Device *device = launch->device;
    const Limits *limits = &launch->limits;
    bool by_warps = in_units && !residency_regs_by_block(device);

    block->warp_regs = whole_units(launch->regs * WARP_SIZE, by_warps ? device->reg_unit : 1);
    block->regs = block->warps * block->warp_regs;
    gint64 to_fit = block->regs;
    if (in_units) {
        gint64 warps = whole_units(block->warps, residency_warp_unit(device));
        to_fit = whole_units(warps * block->warp_regs, device->reg_unit);
        block->regs = by_warps ? block->regs : to_fit;
    }

    if (launch->regs > limits->thread_regs || to_fit > limits->block_regs)
        return 0;
    if (!by_warps || launch->regs == 0)
        return share_out(limits->sm_regs, block->regs);
    gint64 partition_warps = limits->sm_regs / device->reg_partitions / block->warp_regs;
    return partition_warps * device->reg_partitions / block->warps;
}

static gint64 count_by_shared(const LaunchNeeds *launch, bool in_units, Residency *block)
{
    const Device *device = launch->device;
    block->shared_bytes =
        in_units ? whole_units(launch->shared_bytes + device->shared_reserved, device->shared_unit)
                 : launch->shared_bytes;
    return launch->shared_bytes > launch->limits.block_shared
               ? 0
               : share_out(launch->limits.sm_shared, block->shared_bytes);
}

void residency_settle(Residency *residency)
{
    residency->blocks = UNLIMITED;
    for (SmResource resource = 0; resource < SM_RESOURCES; resource++)
        residency->blocks = MIN(residency->blocks, residency->allowed[resource]);
    residency->limiters = 0;
    for (SmResource resource = 0; resource < SM_RESOURCES; resource++)
        if (residency->allowed[resource] == residency->blocks)
            residency->limiters |= 1U << resource;
}

static Residency count(const LaunchNeeds *launch, bool in_units)
{
    Residency residency = {.warps = whole_units(launch->threads, WARP_SIZE) / WARP_SIZE};
    bool too_many = launch->threads > launch->device->block_threads;
    residency.allowed[SM_WARPS] = too_many ? 0 : launch->limits.sm_warps / residency.warps;
    residency.allowed[SM_BLOCKS] = launch->limits.sm_blocks;
    residency.allowed[SM_REGISTERS] = count_by_registers(launch, in_units, &residency);
    residency.allowed[SM_SHARED] = count_by_shared(launch, in_units, &residency);
    residency_settle(&residency);
    return residency;
}

Residency residency_on_hardware(const LaunchNeeds *launch)
{
    return count(launch, true);
}

Residency residency_by_textbook(const LaunchNeeds *launch)
{
    return count(launch, false);
}
