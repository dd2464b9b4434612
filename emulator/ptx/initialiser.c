#include "emulator/ptx/initialiser.h"

#include "emulator/ptx/number.h"

enum { MAX_INITIAL_BYTES = 1 << 28, ADDRESS_BYTES = 8 };

typedef struct {
    PtxParser *p;
    const PtxShape *shape;
    GArray *bytes, *relocations;
} Initialiser;

static PtxRelocation read_address(PtxParser *p, uint64_t offset)
{
    PtxLexer *lexer = &p->lexer;
    PtxRelocation address = {.offset = offset, .is_generic = ptx_accept(lexer, "generic")};
    if (address.is_generic)
        ptx_expect(lexer, "(");
    const PtxSymbol *symbol = ptx_look_up(p, p->scope, lexer->token.text);
    if (!symbol || (symbol->kind != PTX_SYMBOL_VARIABLE && symbol->kind != PTX_SYMBOL_FUNCTION)) {
        ptx_fail(lexer, PTX_ERROR_UNDEFINED);
        return address;
    }
    address.is_function = symbol->kind == PTX_SYMBOL_FUNCTION;
    address.target = symbol->index;
    if (!address.is_function) {
        PtxSpace space = ptx_variable_at(p, symbol->index)->space;
        if (space != PTX_SPACE_GLOBAL && space != PTX_SPACE_CONST)
            ptx_fail(lexer, PTX_ERROR_OPERAND);
    }
    ptx_take(lexer);
    if (address.is_generic)
        ptx_expect(lexer, ")");
    if (ptx_at(lexer, "+") || ptx_at(lexer, "-"))
        address.addend = ptx_read_integer(lexer);
    return address;
}

/* A pointer in a packed structure comes a byte at a time, as 0xFF(g), 0xFF00(g) and so on. The
 * first of the eight stands for them all. */
static void read_byte_of_address(Initialiser *in, uint64_t offset, uint64_t mask)
{
    PtxRelocation address = read_address(in->p, offset);
    GArray *all = in->relocations;
    if (mask == 0xFF)
        g_array_append_val(all, address);
    const PtxRelocation *first = all->len ? &g_array_index(all, PtxRelocation, all->len - 1) : NULL;
    uint64_t byte = first ? offset - first->offset : ADDRESS_BYTES;
    if (byte >= ADDRESS_BYTES || mask != (uint64_t)0xFF << 8 * byte)
        ptx_fail(&in->p->lexer, PTX_ERROR_OPERAND);
    ptx_expect(&in->p->lexer, ")");
}

static void read_element(Initialiser *in, uint64_t offset)
{
    PtxLexer *lexer = &in->p->lexer;
    uint64_t size = in->shape->bytes[in->shape->dimensions];
    if (in->p->initial_bytes + offset > MAX_INITIAL_BYTES) {
        ptx_fail(lexer, PTX_ERROR_TOO_LARGE);
        return;
    }
    g_array_set_size(in->bytes, offset + size);
    if (lexer->token.kind == PTX_TOKEN_NAME) {
        if (size != ADDRESS_BYTES)
            ptx_fail(lexer, PTX_ERROR_OPERAND);
        PtxRelocation address = read_address(in->p, offset);
        g_array_append_val(in->relocations, address);
        return;
    }
    uint64_t bits = ptx_number_bits(ptx_read_number(lexer), size);
    if (ptx_at(lexer, "(") && size == 1) {
        ptx_take(lexer);
        read_byte_of_address(in, offset, bits);
        return;
    }
    for (uint64_t i = 0; i < size; i++, bits >>= 8)
        g_array_index(in->bytes, uint8_t, offset + i) = bits;
}

/* Returns the bytes of the rows that were given. */
static uint64_t read_row(Initialiser *in, int level, uint64_t offset)
{
    PtxLexer *lexer = &in->p->lexer;
    const uint64_t *bytes = &in->shape->bytes[level];
    if (level == in->shape->dimensions) {
        read_element(in, offset);
        return bytes[0];
    }
    ptx_expect(lexer, "{");
    uint64_t used = 0;
    for (; ptx_before(lexer, "}"); used += bytes[1]) {
        if (used > 0)
            ptx_expect(lexer, ",");
        if ((bytes[0] > 0 && used >= bytes[0]) || used > MAX_INITIAL_BYTES)
            ptx_fail(lexer, PTX_ERROR_TOO_LARGE);
        else
            read_row(in, level + 1, offset + used);
    }
    return used;
}

void ptx_read_initialiser(PtxParser *p, PtxVariable *variable, const PtxShape *shape)
{
    Initialiser in = {p, shape, g_array_new(FALSE, TRUE, 1),
                      g_array_new(FALSE, FALSE, sizeof(PtxRelocation))};
    uint64_t given = read_row(&in, 0, 0);
    variable->bytes = MAX(variable->bytes, given);
    variable->initial_bytes = in.bytes->len;
    variable->initial = ptx_keep_array(p, in.bytes);
    variable->relocation_count = in.relocations->len;
    variable->relocations = ptx_keep_array(p, in.relocations);
    p->initial_bytes += variable->initial_bytes;
    for (uint32_t i = 0; i < variable->relocation_count; i++)
        if (variable->relocations[i].offset + ADDRESS_BYTES > variable->initial_bytes)
            ptx_fail(&p->lexer, PTX_ERROR_OPERAND);
}
