/* Global and constant addresses are the memory's own, and are generic as they stand. Shared, local
 * and parameter addresses are small, and each of these spaces has a window of 4 GiB among the
 * generic addresses, where neither the device nor the host has anything.
 *
 * On a card shared arrays lie side by side, and an index past the end of one lands in the next.
 * Here each has a megabyte of addresses to itself and starts in the middle of it, so that such an
 * index hits nothing, and still tells which array was meant. */
#include "emulator/warp/address.h"

#define FIRST_WINDOW G_GUINT64_CONSTANT(0x100000000000)
#define WINDOW_BYTES (G_GUINT64_CONSTANT(1) << 32)
#define SHARED_WINDOW FIRST_WINDOW
#define LOCAL_WINDOW (FIRST_WINDOW + WINDOW_BYTES)
#define PARAM_WINDOW (FIRST_WINDOW + 2 * WINDOW_BYTES)
#define CODE_WINDOW (FIRST_WINDOW + 3 * WINDOW_BYTES)

enum {
    ARRAY_SPAN = 1 << 20,
    MAX_ARRAY_BYTES = ARRAY_SPAN / 2,
    MAX_ARRAYS = 4000,
    ARRAY_ALIGNMENT = 128,
};

/* The first span stays empty, for null pointers. */
static guint64 array_address(guint64 index)
{
    return (index + 1) * ARRAY_SPAN + ARRAY_SPAN / 2;
}

guint64 address_window(PtxSpace space)
{
    switch (space) {
    case PTX_SPACE_SHARED:
        return SHARED_WINDOW;
    case PTX_SPACE_LOCAL:
        return LOCAL_WINDOW;
    case PTX_SPACE_PARAM:
        return PARAM_WINDOW;
    default:
        return 0;
    }
}

static PtxSpace space_of_window(guint64 generic)
{
    switch (generic & -WINDOW_BYTES) {
    case SHARED_WINDOW:
        return PTX_SPACE_SHARED;
    case LOCAL_WINDOW:
        return PTX_SPACE_LOCAL;
    case PARAM_WINDOW:
        return PTX_SPACE_PARAM;
    default:
        return PTX_SPACE_GLOBAL;
    }
}

static Region shared_region(const Machine *machine, guint64 address, guint64 window)
{
    guint64 index = (address - window) / ARRAY_SPAN - 1;
    if (index >= machine->layout.count)
        return (Region){.space = SPACE_SHARED};
    const SharedArray *array = &machine->layout.arrays[index];
    return (Region){.space = SPACE_SHARED,
                    .start = window + array_address(index),
                    .size = array->bytes,
                    .bytes = machine->shared + array->offset,
                    .array = array};
}

/* A function may be handed a pointer to the locals of any of its callers. */
static Region local_region(const Frame *frame, guint64 address, guint64 window)
{
    while (frame->caller && address - window < frame->local_start)
        frame = frame->caller;
    return (Region){.space = SPACE_LOCAL,
                    .start = window + frame->local_start,
                    .size = frame->function->frame_bytes,
                    .bytes = frame->locals,
                    .lane_stride = frame->function->frame_bytes};
}

static Region device_region(Memory *memory, guint64 address, PtxSpace space)
{
    Allocation *allocation = memory_find(memory, address, 1);
    if (!allocation)
        return (Region){.space = space == PTX_SPACE_CONST ? SPACE_CONST : SPACE_GLOBAL};
    return (Region){.space = allocation->kind == MEMORY_CONSTANT ? SPACE_CONST : SPACE_GLOBAL,
                    .start = allocation->address,
                    .size = allocation->size,
                    .bytes = allocation->bytes,
                    .allocation = allocation};
}

Region address_region(Machine *machine, const Frame *frame, PtxSpace space, guint64 address)
{
    guint64 window = 0;
    if (space == PTX_SPACE_GENERIC) {
        space = space_of_window(address);
        window = address_window(space);
    }
    switch (space) {
    case PTX_SPACE_SHARED:
        return shared_region(machine, address, window);
    case PTX_SPACE_LOCAL:
        return local_region(frame, address, window);
    case PTX_SPACE_PARAM:
        return (Region){.space = SPACE_PARAM,
                        .start = window,
                        .size = machine->launch->parameter_bytes,
                        .bytes = (guint8 *)machine->launch->parameters};
    default:
        return device_region(machine->loaded->memory, address, space);
    }
}

bool address_is_in_space(Machine *machine, guint64 generic, PtxSpace space)
{
    PtxSpace found = space_of_window(generic);
    if (found == PTX_SPACE_GLOBAL &&
        device_region(machine->loaded->memory, generic, found).space == SPACE_CONST)
        found = PTX_SPACE_CONST;
    return found == space;
}

guint64 address_of_function(guint32 index)
{
    return CODE_WINDOW + index;
}

const PtxFunction *address_function(const PtxModule *module, guint64 address)
{
    guint64 index = address - CODE_WINDOW;
    return index < module->function_count ? &module->functions[index] : NULL;
}

static guint64 named_address(const Machine *machine, const Frame *frame, PtxOperand name)
{
    if (name.kind == PTX_OPERAND_FUNCTION)
        return address_of_function(name.index);
    if (name.kind == PTX_OPERAND_NONE)
        return 0;
    bool is_local = machine->module->variables[name.index].space == PTX_SPACE_LOCAL;
    return machine->loaded->addresses[name.index] + (is_local ? frame->local_start : 0);
}

/* A load or a store that names no space reaches a variable by its generic address. */
static guint64 implied_window(const Machine *machine, const PtxInstruction *instruction)
{
    if (instruction->base.kind != PTX_OPERAND_VARIABLE || instruction->opcode == PTX_OP_ADDRESS ||
        instruction->space != PTX_SPACE_GENERIC)
        return 0;
    return address_window(machine->module->variables[instruction->base.index].space);
}

void address_of_operand(const Machine *machine, const Frame *frame,
                        const PtxInstruction *instruction, guint64 addresses[restrict WARP_LANES])
{
    PtxOperand base = instruction->base;
    guint64 offset = instruction->offset;
    if (base.kind != PTX_OPERAND_REGISTER && base.kind != PTX_OPERAND_CONSTANT) {
        offset += named_address(machine, frame, base) + implied_window(machine, instruction);
        for (int lane = 0; lane < WARP_LANES; lane++)
            addresses[lane] = offset;
        return;
    }
    const OpsSlot *slot = operand_slot(machine, frame, base);
    if (base.width == OPS_WIDE) {
        for (int lane = 0; lane < WARP_LANES; lane++)
            addresses[lane] = ((const OpsWide *)slot)[lane] + offset;
    } else {
        for (int lane = 0; lane < WARP_LANES; lane++)
            addresses[lane] = slot->words[lane] + (guint32)offset;
    }
}

static void add_array(SharedLayout *layout, SharedArray *arrays, const char *name, guint32 bytes)
{
    guint32 offset = (layout->bytes + ARRAY_ALIGNMENT - 1) & -ARRAY_ALIGNMENT;
    arrays[layout->count++] = (SharedArray){.name = name, .offset = offset, .bytes = bytes};
    layout->bytes = offset + bytes;
}

bool address_place_shared(Machine *machine)
{
    PtxIndices used = machine->launch->kernel->shared;
    SharedArray *arrays = g_new(SharedArray, used.count);
    SharedLayout *layout = &machine->layout;
    *layout = (SharedLayout){.arrays = arrays};
    if (used.count > MAX_ARRAYS)
        return false;

    guint64 dynamic_address = 0;
    for (guint32 i = 0; i < used.count; i++) {
        const PtxVariable *variable = &machine->module->variables[used.items[i]];
        guint64 *address = &machine->loaded->addresses[used.items[i]];
        if (variable->is_extern && dynamic_address) {
            *address = dynamic_address;
            continue;
        }
        guint64 bytes =
            variable->is_extern ? machine->launch->dynamic_shared_bytes : variable->bytes;
        if (bytes > MAX_ARRAY_BYTES)
            return false;
        *address = array_address(layout->count);
        add_array(layout, arrays, variable->name, bytes);
        if (variable->is_extern)
            dynamic_address = *address;
    }
    return true;
}
