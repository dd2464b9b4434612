#include "emulator/ptx/parser.h"

#include <string.h>

/* A slot is 128 bytes, and a few characters of text can ask for one. */
enum { MAX_REGISTER_SLOTS = 1 << 18, MAX_CONSTANT_SLOTS = 1 << 19, MAX_SCOPE_DEPTH = 64 };

static void free_scope(void *scope)
{
    g_hash_table_unref(((PtxScope *)scope)->symbols);
    g_free(scope);
}

void ptx_parser_init(PtxParser *p, const char *text, size_t length)
{
    *p = (PtxParser){
        .storage = g_ptr_array_new_with_free_func(g_free),
        .functions = g_array_new(FALSE, TRUE, sizeof(PtxFunction)),
        .variables = g_array_new(FALSE, TRUE, sizeof(PtxVariable)),
        .constants = g_array_new(FALSE, TRUE, sizeof(OpsSlot)),
        .scopes = g_ptr_array_new_with_free_func(free_scope),
        .body.index = -1,
    };
    for (int wide = 0; wide < 2; wide++)
        p->constant_slots[wide] = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    ptx_lexer_init(&p->lexer, text, length);
    ptx_open_scope(p);
}

void ptx_parser_clear(PtxParser *p)
{
    for (int wide = 0; wide < 2; wide++)
        g_hash_table_unref(p->constant_slots[wide]);
    g_ptr_array_unref(p->scopes);
    ptx_lexer_clear(&p->lexer);
}

void *ptx_keep(PtxParser *p, void *memory)
{
    g_ptr_array_add(p->storage, memory);
    return memory;
}

void *ptx_keep_array(PtxParser *p, GArray *array)
{
    return ptx_keep(p, g_array_free(array, FALSE));
}

PtxIndices ptx_keep_indices(PtxParser *p, GArray *indices)
{
    uint32_t count = indices->len;
    return (PtxIndices){ptx_keep_array(p, indices), count};
}

void ptx_open_scope(PtxParser *p)
{
    PtxScope *scope = g_new(PtxScope, 1);
    scope->parent = p->scope;
    scope->symbols = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    scope->depth = p->scope ? p->scope->depth + 1 : 0;
    g_ptr_array_add(p->scopes, scope);
    p->scope = scope;
    if (scope->depth > MAX_SCOPE_DEPTH)
        ptx_fail(&p->lexer, PTX_ERROR_TOO_LARGE);
}

static const PtxSymbol *insert(const PtxScope *scope, const char *name, PtxSymbol symbol)
{
    PtxSymbol *copy = g_memdup2(&symbol, sizeof symbol);
    g_hash_table_insert(scope->symbols, g_strdup(name), copy);
    return copy;
}

void ptx_define(PtxParser *p, PtxToken name, PtxSymbol symbol)
{
    if (g_hash_table_contains(p->scope->symbols, name.text))
        ptx_fail_at(&p->lexer, PTX_ERROR_REDEFINED, name.line, name.text);
    else
        insert(p->scope, name.text, symbol);
}

/* A range is filed as "%r<", since "%r" may be another register. */
static char *range_key(const char *prefix, int length)
{
    return g_strdup_printf("%.*s<", length, prefix);
}

void ptx_define_range(PtxParser *p, PtxToken prefix, PtxSymbol range)
{
    g_autofree char *key = range_key(prefix.text, strlen(prefix.text));
    ptx_define(p, (PtxToken){.text = key, .line = prefix.line}, range);
}

static const PtxSymbol *take_from_range(PtxParser *p, const PtxScope *scope, const char *name)
{
    int length = strlen(name);
    while (length > 0 && g_ascii_isdigit(name[length - 1]))
        length--;
    g_autofree char *key = range_key(name, length);
    const PtxSymbol *range = g_hash_table_lookup(scope->symbols, key);
    if (!range || !name[length] || g_ascii_strtoull(name + length, NULL, 10) >= range->index)
        return NULL;
    if (range->kind == PTX_SYMBOL_OPAQUE)
        return range;
    PtxSymbol symbol = *range;
    symbol.kind = PTX_SYMBOL_REGISTER;
    symbol.index = ptx_new_registers(p, range->width, range->elements).index;
    return insert(scope, name, symbol);
}

const PtxSymbol *ptx_look_up(PtxParser *p, const PtxScope *scope, const char *name)
{
    const PtxSymbol *symbol = NULL;
    for (; scope && !symbol; scope = scope->parent) {
        symbol = g_hash_table_lookup(scope->symbols, name);
        if (!symbol)
            symbol = take_from_range(p, scope, name);
    }
    return symbol;
}

PtxOperand ptx_new_registers(PtxParser *p, OpsWidth width, uint32_t count)
{
    PtxOperand first = {p->body.function.slot_count, PTX_OPERAND_REGISTER, width};
    p->body.function.slot_count += count * ptx_slots_of(width);
    if (p->body.function.slot_count > MAX_REGISTER_SLOTS)
        ptx_fail(&p->lexer, PTX_ERROR_TOO_LARGE);
    return first;
}

PtxOperand ptx_scratch(PtxParser *p, OpsWidth width)
{
    GArray *scratch = p->body.scratch;
    if (p->statement.scratch_used == scratch->len) {
        uint32_t slot = ptx_new_registers(p, OPS_WIDE, 1).index;
        g_array_append_val(scratch, slot);
    }
    uint32_t slot = g_array_index(scratch, uint32_t, p->statement.scratch_used++);
    return (PtxOperand){slot, PTX_OPERAND_REGISTER, width};
}

PtxOperand ptx_constant(PtxParser *p, OpsWidth width, uint64_t bits)
{
    bool is_wide = width == OPS_WIDE;
    if (!is_wide)
        bits = width == OPS_PREDICATE && bits ? UINT32_MAX : (uint32_t)bits;
    void *known;
    if (g_hash_table_lookup_extended(p->constant_slots[is_wide], &bits, NULL, &known))
        return (PtxOperand){GPOINTER_TO_UINT(known), PTX_OPERAND_CONSTANT, width};

    uint32_t slot = p->constants->len;
    if (slot >= MAX_CONSTANT_SLOTS)
        ptx_fail(&p->lexer, PTX_ERROR_TOO_LARGE);
    g_array_set_size(p->constants, slot + ptx_slots_of(width));
    OpsSlot *lanes = &g_array_index(p->constants, OpsSlot, slot);
    for (int lane = 0; lane < OPS_LANES; lane++) {
        if (is_wide)
            ((OpsWide *)lanes)[lane] = bits;
        else
            lanes->words[lane] = bits;
    }
    g_hash_table_insert(p->constant_slots[is_wide], g_memdup2(&bits, sizeof bits),
                        GUINT_TO_POINTER(slot));
    return (PtxOperand){slot, PTX_OPERAND_CONSTANT, width};
}

PtxInstruction ptx_instruction(const PtxParser *p, PtxOpcode opcode)
{
    PtxInstruction instruction = {
        .opcode = opcode,
        .guard = p->statement.guard,
        .base = PTX_NO_OPERAND,
        .location = p->body.location,
        .ptx_line = p->statement.name.line,
    };
    for (int i = 0; i < PTX_MAX_VECTOR; i++)
        instruction.sources[i] = instruction.destinations[i] = PTX_NO_OPERAND;
    return instruction;
}

void ptx_emit(PtxParser *p, const PtxInstruction *instruction)
{
    g_array_append_vals(p->body.code, instruction, 1);
}

void ptx_fail_operands(PtxParser *p)
{
    if (!p->statement.unsupported)
        ptx_fail_at(&p->lexer, PTX_ERROR_OPERAND, p->statement.name.line, p->statement.name.text);
}
