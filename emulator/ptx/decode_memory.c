/* Loads, stores, atomics, fences, and addresses between the spaces. */
#include "emulator/ptx/decode.h"

static PtxSpace take_space(OpsMnemonic *mnemonic)
{
    static const PtxSpace spaces[] = {PTX_SPACE_GENERIC, PTX_SPACE_GLOBAL, PTX_SPACE_CONST,
                                      PTX_SPACE_SHARED,  PTX_SPACE_SHARED, PTX_SPACE_LOCAL,
                                      PTX_SPACE_PARAM,   PTX_SPACE_PARAM,  PTX_SPACE_PARAM};
    return spaces[1 + ops_take_one_of(mnemonic, "global const shared shared::cta local "
                                                "param param::entry param::func")];
}

/* There are no caches here, and every write is seen by all at once. */
static void drop_hints(OpsMnemonic *mnemonic)
{
    while (ops_take(mnemonic, "weak cta gpu sys ca cg cs lu cv wb wt L1::evict_normal "
                              "L1::evict_unchanged L1::evict_first L1::evict_last L1::no_allocate "
                              "L2::64B L2::128B L2::256B"))
        continue;
}

/* Settles the space too: a variable knows its own, and .param is two spaces of ours. */
static void set_address(PtxParser *p, const PtxTerm *term, PtxInstruction *instruction)
{
    ptx_as_address(p, term, instruction);
    if (instruction->base.kind == PTX_OPERAND_VARIABLE) {
        const PtxVariable *variable = ptx_variable_at(p, instruction->base.index);
        bool is_argument = instruction->space == PTX_SPACE_PARAM && variable->is_argument;
        if (instruction->space == PTX_SPACE_GENERIC || is_argument)
            instruction->space = variable->space;
        if (instruction->space != variable->space)
            ptx_fail_operands(p);
    } else if (instruction->space == PTX_SPACE_PARAM && !p->body.function.is_kernel) {
        instruction->space = PTX_SPACE_LOCAL;
    }
}

static void set_bracketed_address(PtxParser *p, const PtxArgument *argument,
                                  PtxInstruction *instruction)
{
    if (argument->form != PTX_FORM_ADDRESS)
        ptx_fail_operands(p);
    set_address(p, argument->terms, instruction);
    bool is_constant =
        instruction->space == PTX_SPACE_CONST || instruction->space == PTX_SPACE_PARAM;
    if (is_constant && instruction->opcode != PTX_OP_LOAD)
        ptx_fail_operands(p);
}

static bool decode_transfer(PtxParser *p, OpsMnemonic mnemonic)
{
    bool is_store = ops_starts(&mnemonic, "st");
    PtxInstruction transfer = ptx_instruction(p, is_store ? PTX_OP_STORE : PTX_OP_LOAD);
    transfer.space = take_space(&mnemonic);
    transfer.is_volatile = ops_take(&mnemonic, "volatile relaxed acquire release");
    transfer.is_read_only = ops_take(&mnemonic, "nc");
    transfer.count = 1 << (1 + ops_take_one_of(&mnemonic, "v2 v4"));
    drop_hints(&mnemonic);
    OpsType type;
    if (!ops_take_type(&mnemonic, &type) || !ops_is(&mnemonic, "ld ldu st"))
        return false;
    transfer.type = ptx_type_of(type);

    PtxArguments arguments;
    ptx_read_arguments(p, &arguments);
    ptx_expect_arguments(p, &arguments, 2);
    set_bracketed_address(p, &arguments.items[!is_store], &transfer);
    const PtxArgument *data = &arguments.items[is_store];
    if (data->count != transfer.count || data->form == PTX_FORM_PAIR ||
        data->form == PTX_FORM_ADDRESS)
        ptx_fail_operands(p);
    for (int i = 0; i < transfer.count; i++) {
        /* The register may be wider than the type. */
        const PtxTerm *term = &data->terms[i];
        OpsWidth width = ptx_is_wide_register(term) ? OPS_WIDE : ptx_width_of(type);
        if (is_store)
            transfer.sources[i] = ptx_as_value(p, term, width);
        else
            transfer.destinations[i] = ptx_as_destination(p, term, width);
    }
    ptx_emit(p, &transfer);
    return true;
}

/* red is atom with no result. */
static bool decode_atomic(PtxParser *p, OpsMnemonic mnemonic)
{
    PtxInstruction atomic = ptx_instruction(p, PTX_OP_ATOMIC);
    atomic.space = take_space(&mnemonic);
    atomic.is_volatile = ops_take(&mnemonic, "relaxed acquire release acq_rel");
    drop_hints(&mnemonic);
    int mode = ops_take_one_of(&mnemonic, PTX_ATOMIC_NAMES);
    OpsType type;
    if (mode < 0 || !ops_take_type(&mnemonic, &type) || !ops_is(&mnemonic, "atom red") ||
        type.bits < 32 || (type.kind == 'f' && mode != PTX_ATOMIC_ADD))
        return false;
    atomic.mode = mode;
    atomic.type = ptx_type_of(type);
    atomic.count = 1;

    PtxArguments arguments;
    ptx_read_arguments(p, &arguments);
    int results = ops_is(&mnemonic, "atom"), values = mode == PTX_ATOMIC_CAS ? 2 : 1;
    OpsWidth width = ptx_width_of(type);
    ptx_expect_arguments(p, &arguments, results + 1 + values);
    if (results)
        atomic.destinations[0] = ptx_as_destination(p, ptx_single(p, arguments.items), width);
    set_bracketed_address(p, &arguments.items[results], &atomic);
    for (int i = 0; i < values; i++)
        atomic.sources[i] =
            ptx_as_value(p, ptx_single(p, &arguments.items[results + 1 + i]), width);
    ptx_emit(p, &atomic);
    return true;
}

static bool decode_space_change(PtxParser *p, OpsMnemonic mnemonic)
{
    PtxSpace space = take_space(&mnemonic);
    if (space == PTX_SPACE_GENERIC || !ops_is(&mnemonic, "cvta.u64 cvta.to.u64 isspacep"))
        return false;
    PtxOpcode opcode = ops_is(&mnemonic, "cvta.u64")      ? PTX_OP_TO_GENERIC
                       : ops_is(&mnemonic, "cvta.to.u64") ? PTX_OP_FROM_GENERIC
                                                          : PTX_OP_IS_SPACE;
    PtxInstruction change = ptx_instruction(p, opcode);
    change.space = space;
    change.type = (PtxType){PTX_UNSIGNED, 8};

    PtxArguments arguments;
    ptx_read_arguments(p, &arguments);
    ptx_expect_arguments(p, &arguments, 2);
    change.destinations[0] =
        ptx_as_destination(p, ptx_single(p, &arguments.items[0]),
                           opcode == PTX_OP_IS_SPACE ? OPS_PREDICATE : OPS_WIDE);
    set_address(p, ptx_single(p, &arguments.items[1]), &change);
    if (opcode != PTX_OP_TO_GENERIC && change.base.kind == PTX_OPERAND_VARIABLE)
        ptx_fail_operands(p);
    ptx_emit(p, &change);
    return true;
}

static bool decode_without_effect(PtxParser *p, OpsMnemonic mnemonic)
{
    bool is_fence = ops_starts(&mnemonic, "membar fence");
    if (!is_fence && !ops_starts(&mnemonic, "prefetch prefetchu nanosleep pmevent"))
        return false;
    PtxArguments ignored;
    ptx_read_arguments(p, &ignored);
    PtxInstruction instruction = ptx_instruction(p, is_fence ? PTX_OP_FENCE : PTX_OP_NOTHING);
    ptx_emit(p, &instruction);
    return true;
}

bool ptx_decode_memory(PtxParser *p, OpsMnemonic mnemonic)
{
    if (ops_starts(&mnemonic, "ld ldu st"))
        return decode_transfer(p, mnemonic);
    if (ops_starts(&mnemonic, "atom red"))
        return decode_atomic(p, mnemonic);
    if (ops_starts(&mnemonic, "cvta isspacep"))
        return decode_space_change(p, mnemonic);
    return decode_without_effect(p, mnemonic);
}
