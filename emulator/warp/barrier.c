#include "emulator/warp/barrier.h"

static guint32 count_ayes(const Machine *machine, const Path *path)
{
    const PtxInstruction *instruction = path_instruction(path);
    guint32 ayes = 0;
    if (instruction->mode != PTX_BARRIER_SYNC)
        FOR_LANES (lane, path->mask)
            ayes += operand_get(machine, path->frame, instruction->sources[2], lane);
    return ayes;
}

static void let_go(Path *path, guint32 waiting, guint32 ayes)
{
    const PtxInstruction *instruction = path_instruction(path);
    guint32 result = instruction->mode == PTX_BARRIER_AND ? ayes == waiting : ayes;
    if (instruction->mode != PTX_BARRIER_SYNC)
        FOR_LANES (lane, path->mask)
            operand_set(path->frame, instruction->destinations[0], lane, result);
    path->state = PATH_READY;
    path->pc++;
}

/* The barrier where a thread waits; NULL if it has exited. */
static const PtxInstruction *waits_at(const Machine *machine, guint32 thread)
{
    const Warp *warp = &machine->warps[thread / WARP_LANES];
    for (guint i = 0; i < warp->path_count; i++)
        if (warp->paths[i].mask >> thread % WARP_LANES & 1)
            return path_instruction(&warp->paths[i]);
    return NULL;
}

bool barrier_release(Machine *machine)
{
    BarrierRelease release = {.expected = machine->thread_count};
    Warp *end = machine->warps + machine->warp_count;
    guint32 waiting = 0, ayes = 0;
    for (const Warp *warp = machine->warps; warp < end; warp++) {
        for (const Path *path = warp->paths; path < warp->paths + warp->path_count; path++) {
            guint32 threads = __builtin_popcount(path->mask);
            if (!release.instruction)
                release.instruction = path_instruction(path);
            if (path_instruction(path) == release.instruction)
                release.arrived += threads;
            waiting += threads;
            ayes += count_ayes(machine, path);
        }
    }
    if (!waiting)
        return false;

    if (release.arrived < release.expected) {
        while (waits_at(machine, release.absent_thread) == release.instruction)
            release.absent_thread++;
        release.elsewhere = waits_at(machine, release.absent_thread);
    }
    TELL(machine, barrier, &release)
    for (Warp *warp = machine->warps; warp < end; warp++)
        for (guint i = 0; i < warp->path_count; i++)
            let_go(&warp->paths[i], waiting, ayes);
    return true;
}
