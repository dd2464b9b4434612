/* A walk from each kernel over the functions that it calls and the variables that they name. A
 * call through a pointer may reach any function whose address is taken anywhere. */
#include "emulator/ptx/shared.h"

/* The nodes are the module's variables, and after them its functions. */
typedef struct {
    const PtxModule *module;
    bool *is_seen;
    GArray *queue;
    bool calls_indirectly;
} Walk;

static void reach(Walk *walk, bool is_function, uint32_t index)
{
    uint32_t node = is_function ? walk->module->variable_count + index : index;
    if (!walk->is_seen[node])
        g_array_append_val(walk->queue, node);
    walk->is_seen[node] = true;
}

static void reach_addressed_functions(Walk *walk)
{
    const PtxModule *module = walk->module;
    for (uint32_t v = 0; v < module->variable_count; v++)
        for (uint32_t i = 0; i < module->variables[v].relocation_count; i++)
            if (module->variables[v].relocations[i].is_function)
                reach(walk, true, module->variables[v].relocations[i].target);
    for (uint32_t f = 0; f < module->function_count; f++)
        for (uint32_t i = 0; i < module->functions[f].code_length; i++) {
            const PtxInstruction *instruction = &module->functions[f].code[i];
            if (instruction->opcode == PTX_OP_ADDRESS &&
                instruction->base.kind == PTX_OPERAND_FUNCTION)
                reach(walk, true, instruction->base.index);
        }
}

static void visit(Walk *walk, const PtxFunction *function)
{
    for (uint32_t i = 0; i < function->code_length; i++) {
        PtxOperand base = function->code[i].base;
        bool is_call = function->code[i].opcode == PTX_OP_CALL;
        if (base.kind == PTX_OPERAND_VARIABLE) {
            reach(walk, false, base.index);
        } else if (is_call && base.kind == PTX_OPERAND_FUNCTION) {
            reach(walk, true, base.index);
        } else if (is_call && !walk->calls_indirectly) {
            walk->calls_indirectly = true;
            reach_addressed_functions(walk);
        }
    }
}

static PtxIndices list_shared(PtxModule *module, uint32_t kernel)
{
    g_autofree bool *is_seen = g_new0(bool, module->variable_count + module->function_count);
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    Walk walk = {module, is_seen, queue};
    reach(&walk, true, kernel);
    for (guint i = 0; i < queue->len; i++) {
        uint32_t node = g_array_index(queue, uint32_t, i);
        if (node >= module->variable_count)
            visit(&walk, &module->functions[node - module->variable_count]);
    }

    GArray *shared = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i < module->variable_count; i++)
        if (is_seen[i] && module->variables[i].space == PTX_SPACE_SHARED)
            g_array_append_val(shared, i);
    PtxIndices list = {(uint32_t *)shared->data, shared->len};
    g_ptr_array_add(module->storage, g_array_free(shared, FALSE));
    return list;
}

void ptx_list_shared(PtxModule *module)
{
    for (uint32_t i = 0; i < module->function_count; i++)
        if (module->functions[i].is_kernel)
            module->functions[i].shared = list_shared(module, i);
}
