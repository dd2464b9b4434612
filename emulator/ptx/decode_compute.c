/* The instructions that only compute. Each step of the recipe becomes one PTX_OP_ALU. */
#include "emulator/ptx/decode.h"

#include "emulator/ops/choose.h"
#include "emulator/ops/move.h"

/* The registers and constants that a recipe's values have been given. */
typedef struct {
    PtxOperand sources[OPS_MAX_SOURCES];
    PtxOperand steps[OPS_MAX_STEPS];
} Bindings;

static PtxOperand carry_flag(PtxParser *p)
{
    if (p->body.carry.kind == PTX_OPERAND_NONE)
        p->body.carry = ptx_new_registers(p, OPS_NARROW, 1);
    return p->body.carry;
}

static PtxOperand bound(PtxParser *p, const Bindings *bindings, OpsValue value, OpsWidth width)
{
    switch (value.kind) {
    case OPS_SOURCE:
        return bindings->sources[value.number];
    case OPS_STEP:
        return bindings->steps[value.number];
    case OPS_CARRY:
        return carry_flag(p);
    default:
        return ptx_constant(p, width, value.number);
    }
}

static void emit_copy(PtxParser *p, PtxOperand to, PtxOperand from)
{
    PtxInstruction copy = ptx_instruction(p, PTX_OP_ALU);
    copy.compute = ops_copy(to.width)->function;
    copy.destinations[0] = to;
    copy.sources[0] = from;
    ptx_emit(p, &copy);
}

static void emit_step(PtxParser *p, const OpsStep *step, const Bindings *bindings, PtxOperand to)
{
    PtxInstruction instruction = ptx_instruction(p, PTX_OP_ALU);
    instruction.compute = step->primitive->function;
    instruction.destinations[0] = to;
    for (int i = 0; i < step->primitive->source_count; i++)
        instruction.sources[i] = bound(p, bindings, step->sources[i], step->primitive->sources[i]);
    ptx_emit(p, &instruction);
}

/* The steps write to scratch registers, since a destination may also be a source of a later step.
 * Only the last step is free to write to its destination. */
static void emit_recipe(PtxParser *p, const OpsRecipe *recipe, const PtxTerm *results,
                        int result_count, const PtxTerm *sources)
{
    Bindings bindings;
    for (int i = 0; i < recipe->source_count; i++)
        bindings.sources[i] = ptx_as_value(p, &sources[i], recipe->sources[i]);

    PtxOperand destinations[OPS_MAX_STEPS];
    for (int i = 0; i < OPS_MAX_STEPS; i++)
        destinations[i] = PTX_NO_OPERAND;
    for (int i = 0; i < result_count; i++) {
        int step = recipe->results[i].number;
        destinations[step] =
            ptx_as_destination(p, &results[i], recipe->steps[step].primitive->result);
    }
    if (recipe->carry.kind == OPS_STEP)
        destinations[recipe->carry.number] = carry_flag(p);

    int last = recipe->step_count - 1;
    while (last >= 0 && destinations[last].kind == PTX_OPERAND_NONE)
        last--;
    for (int i = 0; i <= last; i++) {
        const OpsStep *step = &recipe->steps[i];
        bindings.steps[i] = i == last ? destinations[i] : ptx_scratch(p, step->primitive->result);
        emit_step(p, step, &bindings, bindings.steps[i]);
    }
    for (int i = 0; i < last; i++)
        if (destinations[i].kind != PTX_OPERAND_NONE)
            emit_copy(p, destinations[i], bindings.steps[i]);
}

/* `mov.b64 d, {a, b}` or `mov.b64 {a, b}, d`. */
static void decode_packing(PtxParser *p, OpsMnemonic mnemonic, const PtxArguments *arguments)
{
    const PtxArgument *to = &arguments->items[0], *from = &arguments->items[1];
    OpsRecipe recipe = {0};
    OpsType type;
    bool fits = ops_take_type(&mnemonic, &type) && arguments->count == 2;
    if (fits && to->form == PTX_FORM_PLAIN && ops_choose_pack(&recipe, type.bits, from->count))
        emit_recipe(p, &recipe, to->terms, 1, from->terms);
    else if (fits && from->form == PTX_FORM_PLAIN &&
             ops_choose_unpack(&recipe, type.bits, to->count))
        emit_recipe(p, &recipe, to->terms, to->count, from->terms);
    else
        ptx_fail_operands(p);
}

/* `mov d, %tid.x` and `mov d, name` need no copy: what fetches the value writes it to d. */
static void decode_fetch(PtxParser *p, const PtxTerm *to, const PtxTerm *from, OpsWidth width)
{
    GArray *code = p->body.code;
    if (ptx_as_value(p, from, width).kind == PTX_OPERAND_REGISTER)
        g_array_index(code, PtxInstruction, code->len - 1).destinations[0] =
            ptx_as_destination(p, to, width);
}

bool ptx_decode_compute(PtxParser *p, OpsMnemonic mnemonic)
{
    OpsRecipe recipe = {0};
    if (!ops_choose(&recipe, mnemonic, false, false))
        return false;
    PtxArguments arguments;
    ptx_read_arguments(p, &arguments);
    const PtxArgument *to = &arguments.items[0], *first = &arguments.items[1];
    bool is_move = ops_starts(&mnemonic, "mov");
    if (is_move && (to->form == PTX_FORM_VECTOR || first->form == PTX_FORM_VECTOR)) {
        decode_packing(p, mnemonic, &arguments);
        return true;
    }
    if (ops_starts(&mnemonic, "cvt")) {
        recipe = (OpsRecipe){0};
        ops_choose(&recipe, mnemonic, ptx_is_wide_register(to->terms),
                   ptx_is_wide_register(first->terms));
    }

    ptx_expect_arguments(p, &arguments, 1 + recipe.source_count);
    PtxTerm sources[OPS_MAX_SOURCES] = {0};
    for (int i = 0; i < recipe.source_count; i++)
        sources[i] = *ptx_single(p, &arguments.items[1 + i]);
    bool is_pair = to->form == PTX_FORM_PAIR && recipe.results[1].kind == OPS_STEP;
    const PtxTerm *results = is_pair ? to->terms : ptx_single(p, to);

    /* One of the two results might be the guard of the other. */
    PtxOperand *guard = &p->statement.guard;
    if (is_pair && guard->kind != PTX_OPERAND_NONE) {
        PtxOperand original = *guard, saved = ptx_scratch(p, OPS_PREDICATE);
        *guard = PTX_NO_OPERAND;
        emit_copy(p, saved, (PtxOperand){original.index, original.kind, original.width});
        *guard = saved;
        guard->is_negated = original.is_negated;
    }
    if (is_move && !ptx_is_register(sources) && sources->kind != PTX_TERM_NUMBER)
        decode_fetch(p, results, sources, recipe.sources[0]);
    else
        emit_recipe(p, &recipe, results, is_pair ? 2 : 1, sources);
    return true;
}
