#include "emulator/ptx/module.h"

GQuark ptx_error_quark(void)
{
    return g_quark_from_static_string("ptx-error");
}

void ptx_module_free(PtxModule *module)
{
    if (!module)
        return;
    g_ptr_array_unref(module->storage);
    g_free(module);
}

const PtxFunction *ptx_module_function(const PtxModule *module, const char *name)
{
    for (uint32_t i = 0; i < module->function_count; i++)
        if (g_str_equal(module->functions[i].name, name))
            return &module->functions[i];
    return NULL;
}

const PtxVariable *ptx_module_variable(const PtxModule *module, const char *name)
{
    for (uint32_t i = 0; i < module->variable_count; i++)
        if (module->variables[i].function < 0 && g_str_equal(module->variables[i].name, name))
            return &module->variables[i];
    return NULL;
}
