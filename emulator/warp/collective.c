/* A lane names the members that it waits for, and those that have exited do not count. They may be
 * at different instructions of one kind, as in the two arms of an `if`. So the paths that take part
 * are gathered first, then every lane's operand is read, and only then are results written. */
#include "emulator/warp/collective.h"

#include "emulator/warp/atomic.h"

typedef struct {
    guint32 lanes;
    guint64 values[WARP_LANES];
    guint32 members[WARP_LANES]; /* that each lane names */
} Meeting;

static PtxOperand members_operand(const PtxInstruction *instruction)
{
    switch (instruction->opcode) {
    case PTX_OP_SYNC_WARP:
        return instruction->sources[0];
    case PTX_OP_SHUFFLE:
        return instruction->sources[3];
    default:
        return instruction->sources[1];
    }
}

/* Adds a path's lanes, and returns all the members that they name. */
static guint32 meeting_add(Meeting *meeting, const Machine *machine, const Path *path)
{
    const PtxInstruction *instruction = path_instruction(path);
    PtxOperand members = members_operand(instruction);
    guint32 named = 0;
    meeting->lanes |= path->mask;
    FOR_LANES (lane, path->mask) {
        meeting->values[lane] = operand_get(machine, path->frame, instruction->sources[0], lane);
        meeting->members[lane] = members.kind == PTX_OPERAND_NONE
                                     ? path->mask
                                     : operand_get(machine, path->frame, members, lane);
        named |= meeting->members[lane];
    }
    return named;
}

static bool waits_alike(const Path *path, const Path *other)
{
    const PtxInstruction *a = path_instruction(path), *b = path_instruction(other);
    return other->state == PATH_COLLECTIVE && a->opcode == b->opcode && a->mode == b->mode;
}

/* Gathers a path and those that it waits for. False if some have not come. */
static bool meeting_gather(Meeting *meeting, const Machine *machine, const Warp *warp,
                           const Path *path)
{
    meeting->lanes = 0;
    guint32 named = meeting_add(meeting, machine, path);
    for (guint32 before = 0; before != meeting->lanes;) {
        before = meeting->lanes;
        for (const Path *other = warp->paths; other < warp->paths + warp->path_count; other++)
            if (other->mask & named & ~meeting->lanes && waits_alike(path, other))
                named |= meeting_add(meeting, machine, other);
    }
    return !(named & warp->alive & ~meeting->lanes);
}

/* The lane that a shuffle reads, as the PTX manual defines it; -1 if that is out of range. */
static int shuffle_source(PtxShuffle mode, int lane, int operand, int clamp)
{
    int segment = clamp >> 8 & 31;
    int start = lane & segment, bound = start | (clamp & 31 & ~segment);
    operand &= 31;
    if (mode == PTX_SHUFFLE_UP)
        return lane - operand >= bound ? lane - operand : -1;
    int source = mode == PTX_SHUFFLE_DOWN   ? lane + operand
                 : mode == PTX_SHUFFLE_BFLY ? lane ^ operand
                                            : start | (operand & ~segment);
    return source <= bound ? source : -1;
}

static void shuffle(const Meeting *meeting, const Machine *machine, const Path *path, guint32 lane)
{
    const PtxInstruction *instruction = path_instruction(path);
    int source = shuffle_source(instruction->mode, lane,
                                operand_get(machine, path->frame, instruction->sources[1], lane),
                                operand_get(machine, path->frame, instruction->sources[2], lane));
    guint32 read = source < 0 ? lane : (guint32)source;
    /* What a lane that takes no part gives is undefined. */
    guint64 value = meeting->lanes >> read & 1 ? meeting->values[read] : 0;
    operand_set(path->frame, instruction->destinations[0], lane, value);
    operand_set(path->frame, instruction->destinations[1], lane, source >= 0);
}

static guint32 lanes_with(const Meeting *meeting, guint32 members, guint64 value)
{
    guint32 found = 0;
    FOR_LANES (lane, members)
        found |= (guint32)(meeting->values[lane] == value) << lane;
    return found;
}

static guint32 vote(PtxVote mode, guint32 members, guint32 ayes)
{
    switch (mode) {
    case PTX_VOTE_ALL:
        return ayes == members;
    case PTX_VOTE_ANY:
        return ayes != 0;
    case PTX_VOTE_UNI:
        return ayes == 0 || ayes == members;
    default:
        return ayes;
    }
}

static guint64 reduce(const Meeting *meeting, const PtxInstruction *instruction, guint32 members)
{
    guint64 total = meeting->values[first_lane(members)];
    FOR_LANES (lane, members & (members - 1))
        total = atomic_result(instruction->mode, instruction->type, false, total,
                              meeting->values[lane], 0);
    return total;
}

static void finish_lane(const Meeting *meeting, const Machine *machine, const Path *path,
                        guint32 lane)
{
    const PtxInstruction *instruction = path_instruction(path);
    const PtxOperand *results = instruction->destinations;
    guint32 members = (meeting->members[lane] & meeting->lanes) | 1U << lane;
    switch (instruction->opcode) {
    case PTX_OP_SHUFFLE:
        shuffle(meeting, machine, path, lane);
        break;
    case PTX_OP_VOTE:
        operand_set(path->frame, results[0], lane,
                    vote(instruction->mode, members, lanes_with(meeting, members, 1)));
        break;
    case PTX_OP_MATCH: {
        guint32 alike = lanes_with(meeting, members, meeting->values[lane]);
        bool has_failed = instruction->mode == PTX_VOTE_ALL && alike != members;
        operand_set(path->frame, results[0], lane, has_failed ? 0 : alike);
        operand_set(path->frame, results[1], lane, !has_failed);
        break;
    }
    case PTX_OP_REDUCE:
        operand_set(path->frame, results[0], lane, reduce(meeting, instruction, members));
        break;
    default:
        break;
    }
}

/* The halves of a warp may each name only themselves, and are then ordered apart. */
static void tell_ordered(const Meeting *meeting, Machine *machine, const Warp *warp)
{
    for (guint32 left = meeting->lanes; left;) {
        guint32 lane = first_lane(left);
        guint32 group = (meeting->members[lane] & meeting->lanes) | 1U << lane;
        TELL(machine, syncwarp, warp->number, group)
        left &= ~group;
    }
}

bool collective_release(Machine *machine, Warp *warp, bool is_stuck)
{
    Path *end = warp->paths + warp->path_count, *first = warp->paths;
    Meeting meeting;
    while (first < end && !(first->state == PATH_COLLECTIVE &&
                            (meeting_gather(&meeting, machine, warp, first) || is_stuck)))
        first++;
    if (first == end)
        return false;

    if (path_instruction(first)->opcode == PTX_OP_SYNC_WARP)
        tell_ordered(&meeting, machine, warp);
    for (Path *path = warp->paths; path < end; path++) {
        if (!(path->mask & meeting.lanes))
            continue;
        FOR_LANES (lane, path->mask)
            finish_lane(&meeting, machine, path, lane);
        path->state = PATH_READY;
        path->pc++;
    }
    return true;
}
