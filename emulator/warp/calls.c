#include "emulator/warp/calls.h"

#include "emulator/warp/address.h"
#include "emulator/warp/builtins.h"

#include <string.h>

enum {
    MAX_DEPTH = 1024,
    MAX_STACK_BYTES = 256 << 20, /* for all the threads of a block */
    /* Between frames, and before the first, so that an index a little outside hits nothing. */
    FRAME_SPACING = 1 << 12,
};

static guint64 register_bytes(const PtxFunction *function)
{
    /* An operand that is left out points at the first slot, so there is always one. */
    return MAX(function->slot_count, 1) * (guint64)sizeof(OpsSlot);
}

static guint64 stack_bytes(const PtxFunction *function)
{
    return register_bytes(function) + (guint64)function->frame_bytes * WARP_LANES;
}

Frame *calls_new_frame(Machine *machine, const PtxFunction *function, Frame *caller)
{
    guint32 depth = caller ? caller->depth + 1 : 0;
    if (depth > MAX_DEPTH || machine->stack_bytes + stack_bytes(function) > MAX_STACK_BYTES)
        return NULL;
    machine->stack_bytes += stack_bytes(function);

    guint64 used = caller ? caller->local_start + caller->function->frame_bytes : 0;
    guint8 *storage = g_aligned_alloc0(1, stack_bytes(function), sizeof(OpsSlot) / 2);
    Frame *frame = g_new(Frame, 1);
    *frame = (Frame){.function = function,
                     .caller = caller,
                     .depth = depth,
                     .local_start = (used / FRAME_SPACING + 2) * FRAME_SPACING,
                     .registers = (OpsSlot *)storage,
                     .locals = storage + register_bytes(function)};
    return frame;
}

void calls_free_frame(Machine *machine, Frame *frame)
{
    machine->stack_bytes -= stack_bytes(frame->function);
    g_aligned_free(frame->registers);
    g_free(frame);
}

static const PtxFunction *callee_of(const Machine *machine, const Path *path, guint32 lane)
{
    PtxOperand base = path_instruction(path)->base;
    if (base.kind == PTX_OPERAND_FUNCTION)
        return &machine->module->functions[base.index];
    return address_function(machine->module, operand_get(machine, path->frame, base, lane));
}

static bool sizes_agree(const PtxModule *module, PtxIndices ours, PtxIndices theirs)
{
    if (ours.count != theirs.count)
        return false;
    for (guint32 i = 0; i < ours.count; i++)
        if (module->variables[ours.items[i]].bytes != module->variables[theirs.items[i]].bytes)
            return false;
    return true;
}

static void copy_locals(const PtxModule *module, Frame *to, PtxIndices targets, const Frame *from,
                        PtxIndices sources, guint32 mask)
{
    for (guint32 i = 0; i < targets.count; i++) {
        const PtxVariable *target = &module->variables[targets.items[i]];
        const PtxVariable *source = &module->variables[sources.items[i]];
        FOR_LANES (lane, mask)
            memcpy(frame_local(to, target, lane), frame_local(from, source, lane), target->bytes);
    }
}

void calls_enter(Machine *machine, Warp *warp, Path *path)
{
    const PtxFunction *callee = callee_of(machine, path, first_lane(path->mask));
    guint32 others = 0;
    FOR_LANES (lane, path->mask)
        others |= (guint32)(callee_of(machine, path, lane) != callee) << lane;
    if (others)
        path_split(warp, path, others);

    const PtxModule *module = machine->module;
    const PtxCall *call = path_instruction(path)->call;
    if (callee && !callee->is_defined) {
        builtins_call(machine, warp, path, callee->name);
        path->pc++;
        return;
    }
    if (!callee || callee->is_kernel || !sizes_agree(module, call->arguments, callee->parameters) ||
        !sizes_agree(module, call->results, callee->results)) {
        machine_stop(machine, warp, path, LAUNCH_TRAPPED, NULL);
        return;
    }
    Frame *frame = calls_new_frame(machine, callee, path->frame);
    if (!frame) {
        machine_stop(machine, warp, path, LAUNCH_STACK_OVERFLOW, NULL);
        return;
    }
    copy_locals(module, frame, callee->parameters, path->frame, call->arguments, path->mask);
    frame->call_pc = path->pc;
    frame->lanes = path->mask;
    path->frame = frame;
    path->pc = 0;
}

/* Takes a path back to its caller. The last lanes to leave a frame free it. */
static void leave_frame(Machine *machine, Path *path)
{
    Frame *frame = path->frame;
    path->frame = frame->caller;
    path->pc = frame->call_pc + 1;
    frame->lanes &= ~path->mask;
    if (!frame->lanes)
        calls_free_frame(machine, frame);
}

void calls_return(Machine *machine, Warp *warp, Path *path)
{
    Frame *frame = path->frame, *caller = frame->caller;
    if (!caller) {
        calls_exit(machine, warp, path);
        return;
    }
    const PtxCall *call = caller->function->code[frame->call_pc].call;
    copy_locals(machine->module, caller, call->results, frame, frame->function->results,
                path->mask);
    leave_frame(machine, path);
}

void calls_exit(Machine *machine, Warp *warp, Path *path)
{
    while (path->frame->caller)
        leave_frame(machine, path);
    warp->alive &= ~path->mask;
    path->mask = 0;
}
