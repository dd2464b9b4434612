/* Reads a module in one pass. PTX declares every name before its use, labels aside, so each
 * instruction is decoded as it is read:
 *
 *     .version 9.0
 *     .target sm_75
 *     .address_size 64
 *     .const .f32 step = 0f3FC00000;          declaration.c, initialiser.c
 *     .visible .entry scale(.param .u64 p)    function.c
 *     {
 *         .loc 1 7 3                          locations.c
 *         @%p1 mul.f32 %f2, %f1, %f3;         decode_*.c, operand.c, ../ops/
 *     }
 */
#include "emulator/ptx/declaration.h"
#include "emulator/ptx/function.h"
#include "emulator/ptx/shared.h"

static void read_heading(PtxLexer *lexer, PtxModule *module)
{
    ptx_expect(lexer, ".version");
    ptx_expect_kind(lexer, PTX_TOKEN_DOUBLE);
    ptx_expect(lexer, ".target");
    do {
        const char *target = ptx_expect_kind(lexer, PTX_TOKEN_NAME).text;
        if (g_str_has_prefix(target, "sm_"))
            module->architecture = g_ascii_strtoull(target + strlen("sm_"), NULL, 10);
    } while (ptx_accept(lexer, ","));
    ptx_expect(lexer, ".address_size");
    ptx_expect(lexer, "64");
}

/* `.alias new, old;` makes a declared function stand for a defined one. */
static void read_alias(PtxParser *p)
{
    PtxFunction *functions[2];
    for (int i = 0; i < 2; i++) {
        const PtxSymbol *symbol = ptx_look_up(p, p->scope, p->lexer.token.text);
        if (!symbol || symbol->kind != PTX_SYMBOL_FUNCTION) {
            ptx_fail(&p->lexer, PTX_ERROR_UNDEFINED);
            return;
        }
        functions[i] = &g_array_index(p->functions, PtxFunction, symbol->index);
        ptx_take(&p->lexer);
        ptx_expect(&p->lexer, i == 0 ? "," : ";");
    }
    const char *name = functions[0]->name;
    *functions[0] = *functions[1];
    functions[0]->name = name;
}

static void read_definition(PtxParser *p, PtxLocations *locations)
{
    PtxLexer *lexer = &p->lexer;
    bool is_extern = ptx_accept(lexer, ".extern");
    if (ptx_at(lexer, ".visible") || ptx_at(lexer, ".weak") || ptx_at(lexer, ".common"))
        ptx_take(lexer);
    if (ptx_accept(lexer, ".entry"))
        ptx_read_function(p, locations, true);
    else if (ptx_accept(lexer, ".func"))
        ptx_read_function(p, locations, false);
    else if (!ptx_read_declaration(p, is_extern))
        ptx_fail(lexer, PTX_ERROR_SYNTAX);
}

static void read_directive(PtxParser *p, PtxLocations *locations)
{
    PtxLexer *lexer = &p->lexer;
    if (ptx_accept(lexer, ".file"))
        ptx_read_file(p, locations);
    else if (ptx_accept(lexer, ".section"))
        ptx_skip_past(lexer, "}");
    else if (ptx_accept(lexer, ".pragma"))
        ptx_skip_past(lexer, ";");
    else if (ptx_accept(lexer, ".alias"))
        read_alias(p);
    else
        read_definition(p, locations);
}

PtxModule *ptx_module_parse(const char *text, size_t length, GError **error)
{
    PtxParser p;
    ptx_parser_init(&p, text, length);
    g_autoptr(PtxModule) module = g_new0(PtxModule, 1);
    module->storage = p.storage;
    PtxLocations *locations = ptx_locations_new();

    read_heading(&p.lexer, module);
    while (p.lexer.token.kind != PTX_TOKEN_END)
        read_directive(&p, locations);

    ptx_locations_finish(&p, locations, module);
    module->function_count = p.functions->len;
    module->functions = ptx_keep_array(&p, p.functions);
    module->variable_count = p.variables->len;
    module->variables = ptx_keep_array(&p, p.variables);
    module->constants = ptx_keep_array(&p, p.constants);
    GError *failure = g_steal_pointer(&p.lexer.error);
    ptx_parser_clear(&p);
    if (failure) {
        g_propagate_error(error, failure);
        return NULL;
    }
    ptx_list_shared(module);
    return g_steal_pointer(&module);
}
