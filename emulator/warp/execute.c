/* Most instructions do something in the lanes that their guard lets through and go on to the next.
 * Those that steer a path (calls, returns, barriers, collectives) act on a whole path: the lanes
 * that the guard holds back are first split off, and step over the instruction. */
#include "emulator/warp/execute.h"

#include "emulator/warp/access.h"
#include "emulator/warp/address.h"
#include "emulator/warp/calls.h"
#include "emulator/warp/special.h"

/* A loop that has looked at memory this often without changing it may be waiting for another
 * thread, and lets the others run. */
enum { MAX_IDLE_POLLS = 16 };

static void convert_addresses(Machine *machine, Frame *frame, const PtxInstruction *instruction,
                              guint32 mask)
{
    guint64 values[WARP_LANES], window = address_window(instruction->space);
    address_of_operand(machine, frame, instruction, values);
    if (instruction->opcode == PTX_OP_IS_SPACE) {
        FOR_LANES (lane, mask)
            values[lane] = address_is_in_space(machine, values[lane], instruction->space);
    } else if (instruction->opcode != PTX_OP_ADDRESS) {
        guint64 move = instruction->opcode == PTX_OP_TO_GENERIC ? window : -window;
        for (int lane = 0; lane < WARP_LANES; lane++)
            values[lane] += move;
    }
    operand_set_lanes(frame, instruction->destinations[0], mask, values);
}

static void branch_by_table(Machine *machine, Warp *warp, Path *path)
{
    const PtxInstruction *instruction = path_instruction(path);
    guint64 index =
        operand_get(machine, path->frame, instruction->sources[0], first_lane(path->mask));
    guint32 others = 0;
    FOR_LANES (lane, path->mask)
        if (operand_get(machine, path->frame, instruction->sources[0], lane) != index)
            others |= 1U << lane;
    TELL(machine, branch, instruction, path->mask, path->mask & ~others)
    if (others)
        path_split(warp, path, others); /* they run the instruction again */
    if (index < instruction->table->count)
        path->pc = instruction->table->targets[index];
    else
        machine_stop(machine, warp, path, LAUNCH_TRAPPED, NULL);
}

/* Only barriers of the whole block are emulated. */
static void wait_at_barrier(Machine *machine, Warp *warp, Path *path)
{
    const PtxInstruction *instruction = path_instruction(path);
    PtxOperand threads = instruction->sources[1];
    if (instruction->mode == PTX_BARRIER_ARRIVE)
        machine_stop(machine, warp, path, LAUNCH_UNSUPPORTED, "bar.arrive");
    else if (threads.kind != PTX_OPERAND_NONE &&
             operand_get(machine, path->frame, threads, first_lane(path->mask)) !=
                 machine->warp_count * WARP_LANES)
        machine_stop(machine, warp, path, LAUNCH_UNSUPPORTED, "bar.sync a, b");
    else
        path->state = PATH_BARRIER;
}

static void steer(Machine *machine, Warp *warp, Path *path, guint32 active)
{
    const PtxInstruction *instruction = path_instruction(path);
    if (active != path->mask)
        path_split(warp, path, path->mask & ~active)->pc++;

    switch (instruction->opcode) {
    case PTX_OP_BRANCH_TABLE:
        branch_by_table(machine, warp, path);
        break;
    case PTX_OP_CALL:
        calls_enter(machine, warp, path);
        break;
    case PTX_OP_RETURN:
        calls_return(machine, warp, path);
        break;
    case PTX_OP_EXIT:
        calls_exit(machine, warp, path);
        break;
    case PTX_OP_BARRIER:
        wait_at_barrier(machine, warp, path);
        break;
    case PTX_OP_SYNC_WARP:
    case PTX_OP_SHUFFLE:
    case PTX_OP_VOTE:
    case PTX_OP_MATCH:
    case PTX_OP_REDUCE:
        path->state = PATH_COLLECTIVE;
        break;
    case PTX_OP_TRAP:
        machine_stop(machine, warp, path, LAUNCH_TRAPPED, NULL);
        break;
    case PTX_OP_UNSUPPORTED:
        machine_stop(machine, warp, path, LAUNCH_UNSUPPORTED, instruction->name);
        break;
    default:
        g_assert_not_reached();
    }
}

/* False if the path has parted or yields. */
static bool branch(Warp *warp, Path *path, guint32 target, guint32 taken)
{
    bool is_whole = taken == path->mask, is_loop = target <= path->pc;
    if (!is_whole)
        path_split(warp, path, path->mask & ~taken)->pc++;
    path->pc = target;
    if (is_loop && warp->idle_polls >= MAX_IDLE_POLLS) {
        warp->idle_polls = 0;
        path->state = PATH_YIELDED;
        return false;
    }
    return is_whole;
}

void execute_path(Machine *machine, Warp *warp, Path *path, guint32 next_pc)
{
    Frame *frame = path->frame;
    const PtxInstruction *code = frame->function->code;
    OpsSlot *registers = frame->registers;
    const OpsSlot *constants = machine->module->constants;
    const guint32 mask = path->mask;
    const volatile sig_atomic_t *stop = machine->launch->stop;

    while (path->pc < next_pc) {
        if (!machine->budget || (stop && *stop)) {
            machine_stop(machine, warp, path, LAUNCH_OUT_OF_BUDGET, NULL);
            return;
        }
        machine->budget--;

        const PtxInstruction *instruction = &code[path->pc];
        guint32 active = mask;
        if (instruction->guard.kind != PTX_OPERAND_NONE) {
            guint32 holds = ptx_value(instruction->guard, registers, constants)->words[0];
            active &= instruction->guard.is_negated ? ~holds : holds;
            if (instruction->opcode == PTX_OP_BRANCH)
                TELL(machine, branch, instruction, mask, active)
            if (!active) {
                path->pc++;
                continue;
            }
        }

        switch (instruction->opcode) {
        case PTX_OP_ALU:
            ptx_compute(instruction, registers, constants, active);
            break;
        case PTX_OP_LOAD:
            access_load(machine, warp, frame, instruction, active);
            break;
        case PTX_OP_STORE:
            access_store(machine, warp, frame, instruction, active);
            break;
        case PTX_OP_ATOMIC:
            access_atomic(machine, warp, frame, instruction, active);
            break;
        case PTX_OP_SPECIAL:
            special_read(machine, warp, frame, instruction, active);
            break;
        case PTX_OP_ADDRESS:
        case PTX_OP_TO_GENERIC:
        case PTX_OP_FROM_GENERIC:
        case PTX_OP_IS_SPACE:
            convert_addresses(machine, frame, instruction, active);
            break;
        case PTX_OP_ACTIVE_MASK:
            FOR_LANES (lane, active)
                operand_set(frame, instruction->destinations[0], lane, active);
            break;
        case PTX_OP_FENCE:
            TELL(machine, fence, warp->number, active)
            break;
        case PTX_OP_NOTHING:
            break;
        case PTX_OP_BRANCH:
            if (!branch(warp, path, instruction->target, active))
                return;
            continue;
        default:
            steer(machine, warp, path, active);
            return;
        }
        path->pc++;
    }
}
