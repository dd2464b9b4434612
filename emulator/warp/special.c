#include "emulator/warp/special.h"

enum { WARPS_OF_MULTIPROCESSOR = 64 };

static guint32 component(Dim3 vector, int axis)
{
    return (guint32[]){vector.x, vector.y, vector.z}[axis];
}

/* Blocks run one at a time, as if on one multiprocessor. Its clock ticks once an instruction. */
static guint64 warp_value(const Machine *machine, const Warp *warp, PtxSpecial special)
{
    const Launch *launch = machine->launch;
    switch (special) {
    case PTX_NTID_X ... PTX_NTID_Z:
        return component(launch->block, special - PTX_NTID_X);
    case PTX_CTAID_X ... PTX_CTAID_Z:
        return component(machine->block, special - PTX_CTAID_X);
    case PTX_NCTAID_X ... PTX_NCTAID_Z:
        return component(launch->grid, special - PTX_NCTAID_X);
    case PTX_WARPID:
        return warp->number;
    case PTX_NWARPID:
        return WARPS_OF_MULTIPROCESSOR;
    case PTX_SMID:
        return 0;
    case PTX_NSMID:
        return 1;
    case PTX_GRIDID:
        return machine->loaded->launches;
    case PTX_CLOCK:
    case PTX_CLOCK64:
    case PTX_GLOBALTIMER:
        return machine->loaded->clock + machine_instructions(machine);
    case PTX_DYNAMIC_SMEM_SIZE:
        return launch->dynamic_shared_bytes;
    case PTX_TOTAL_SMEM_SIZE:
        return loaded_module_static_shared_bytes(machine->loaded, launch->kernel) +
               launch->dynamic_shared_bytes;
    default:
        g_assert_not_reached();
    }
}

static guint32 lane_value(PtxSpecial special, guint32 lane)
{
    guint32 own = 1U << lane, below = own - 1;
    switch (special) {
    case PTX_LANEMASK_EQ:
        return own;
    case PTX_LANEMASK_LE:
        return below | own;
    case PTX_LANEMASK_LT:
        return below;
    case PTX_LANEMASK_GE:
        return ~below;
    case PTX_LANEMASK_GT:
        return ~(below | own);
    default:
        return lane;
    }
}

void special_read(const Machine *machine, const Warp *warp, Frame *frame,
                  const PtxInstruction *instruction, guint32 mask)
{
    guint64 values[WARP_LANES];
    PtxSpecial special = instruction->mode;
    switch (special) {
    case PTX_TID_X ... PTX_TID_Z:
        for (int lane = 0; lane < WARP_LANES; lane++)
            values[lane] = warp->thread_index[special - PTX_TID_X].words[lane];
        break;
    case PTX_LANEID:
    case PTX_LANEMASK_EQ ... PTX_LANEMASK_GT:
        for (int lane = 0; lane < WARP_LANES; lane++)
            values[lane] = lane_value(special, lane);
        break;
    default:
        values[0] = warp_value(machine, warp, special);
        for (int lane = 1; lane < WARP_LANES; lane++)
            values[lane] = values[0];
    }
    operand_set_lanes(frame, instruction->destinations[0], mask, values);
}
