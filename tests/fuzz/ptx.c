/* PTX. The interpreter trusts a module, so every number in one must be in its range. */
#include "emulator/ptx/module.h"
#include "tests/fuzz/fuzz.h"

static void check_operand(const PtxModule *module, const PtxFunction *function, PtxOperand operand)
{
    if (operand.kind == PTX_OPERAND_REGISTER)
        g_assert(operand.index + (operand.width == OPS_WIDE) < function->slot_count);
    if (operand.kind == PTX_OPERAND_FUNCTION)
        g_assert(operand.index < module->function_count);
    if (operand.kind == PTX_OPERAND_VARIABLE) {
        g_assert(operand.index < module->variable_count);
        const PtxVariable *variable = &module->variables[operand.index];
        if (variable->space == PTX_SPACE_LOCAL)
            g_assert(variable->offset + variable->bytes <= function->frame_bytes);
        if (variable->space == PTX_SPACE_PARAM)
            g_assert(variable->offset + variable->bytes <= function->parameter_bytes);
    }
}

static void check_function(const PtxModule *module, const PtxFunction *function)
{
    g_autofree OpsSlot *registers = g_new0(OpsSlot, function->slot_count);
    g_assert(function->code[function->code_length - 1].opcode == PTX_OP_RETURN);
    for (uint32_t i = 0; i < function->code_length; i++) {
        const PtxInstruction *instruction = &function->code[i];
        g_assert(instruction->location < module->location_count);
        check_operand(module, function, instruction->guard);
        check_operand(module, function, instruction->base);
        for (int k = 0; k < PTX_MAX_VECTOR; k++) {
            g_assert(instruction->sources[k].kind <= PTX_OPERAND_NONE);
            check_operand(module, function, instruction->sources[k]);
            check_operand(module, function, instruction->destinations[k]);
        }
        if (instruction->opcode == PTX_OP_BRANCH)
            g_assert(instruction->target < function->code_length);
        if (instruction->opcode == PTX_OP_ALU) {
            g_assert(instruction->destinations[0].kind == PTX_OPERAND_REGISTER);
            ptx_compute(instruction, registers, module->constants, i % 2 ? UINT32_MAX : 1);
        }
    }
}

FUZZ_TARGET(data, size)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PtxModule) module = ptx_module_parse(data, size, &error);
    if (!module) {
        g_assert(error && g_ascii_isdigit(error->message[0]));
        return;
    }
    for (uint32_t i = 0; i < module->function_count; i++)
        if (module->functions[i].is_defined)
            check_function(module, &module->functions[i]);
    for (uint32_t i = 0; i < module->variable_count; i++)
        g_assert(module->variables[i].initial_bytes <= module->variables[i].bytes);
    for (uint32_t i = 1; i < module->location_count; i++)
        g_assert(module->locations[i].inlined_at < i);
}
