/* A declaration is a space, its qualifiers in any order, and names:
 *
 *     .reg .b32 %r<9>;
 *     .global .attribute(.managed) .align 4 .b8 table[16] = {1, 0, 0, 0, 2};
 *
 * The arguments of a call are private to a thread, so they are laid out with its locals. */
#include "emulator/ptx/declaration.h"

#include "emulator/ops/mnemonic.h"
#include "emulator/ptx/initialiser.h"
#include "emulator/ptx/number.h"

#define MAX_VARIABLE_BYTES ((uint64_t)1 << 40)
enum { MAX_FRAME_BYTES = 1 << 30, MAX_ALIGNMENT = 1 << 20 };

typedef struct {
    PtxVariable variable; /* all but the name and the size */
    uint32_t elements;    /* of a vector, or 1 */
    bool is_register, is_predicate, is_opaque;
} Declaration;

static int accept_one_of(PtxLexer *lexer, const char *words)
{
    int place = ops_find_word(words, lexer->token.text, strlen(lexer->token.text));
    if (place >= 0)
        ptx_take(lexer);
    return place;
}

static bool read_space(PtxLexer *lexer, Declaration *d)
{
    static const PtxSpace spaces[] = {PTX_SPACE_GENERIC, PTX_SPACE_LOCAL, PTX_SPACE_LOCAL,
                                      PTX_SPACE_GLOBAL,  PTX_SPACE_CONST, PTX_SPACE_SHARED};
    d->is_register = ptx_at(lexer, ".reg");
    d->variable.is_argument = ptx_at(lexer, ".param");
    int place = accept_one_of(lexer, ".reg .param .local .global .const .shared");
    if (place >= 0)
        d->variable.space = spaces[place];
    return place >= 0;
}

static bool read_type(PtxLexer *lexer, Declaration *d)
{
    static const char *const by_size[] = {".b8 .u8 .s8", ".b16 .u16 .s16 .f16 .bf16",
                                          ".b32 .u32 .s32 .f32 .f16x2 .bf16x2",
                                          ".b64 .u64 .s64 .f64", ".b128"};
    for (size_t i = 0; i < G_N_ELEMENTS(by_size); i++)
        if (accept_one_of(lexer, by_size[i]) >= 0) {
            d->variable.element_bytes = 1 << i;
            return true;
        }
    return false;
}

static uint32_t read_alignment(PtxLexer *lexer)
{
    uint64_t bytes = lexer->token.bits;
    if (bytes == 0 || bytes > MAX_ALIGNMENT || (bytes & (bytes - 1)))
        ptx_fail(lexer, PTX_ERROR_SYNTAX);
    return ptx_expect_count(lexer);
}

static void read_qualifier(PtxLexer *lexer, Declaration *d)
{
    if (ptx_accept(lexer, ".align")) {
        d->variable.alignment = read_alignment(lexer);
    } else if (ptx_accept(lexer, ".v2")) {
        d->elements = 2;
    } else if (ptx_accept(lexer, ".v4")) {
        d->elements = 4;
    } else if (d->is_register && ptx_accept(lexer, ".pred")) {
        d->is_predicate = true;
    } else if (ptx_accept(lexer, ".attribute")) {
        ptx_expect(lexer, "(");
        ptx_expect(lexer, ".managed");
        ptx_expect(lexer, ")");
        d->variable.is_managed = true;
    } else if (ptx_accept(lexer, ".ptr")) {
        /* These describe what the parameter points to. */
        accept_one_of(lexer, ".global .const .shared .local");
        if (ptx_accept(lexer, ".align"))
            read_alignment(lexer);
    } else if (accept_one_of(lexer, ".texref .samplerref .surfref") >= 0) {
        d->is_opaque = true;
    } else if (!read_type(lexer, d)) {
        ptx_fail(lexer, PTX_ERROR_SYNTAX);
    }
}

static void read_qualifiers(PtxLexer *lexer, Declaration *d)
{
    d->elements = 1;
    while (lexer->token.kind == PTX_TOKEN_DIRECTIVE)
        read_qualifier(lexer, d);
    if (!d->variable.element_bytes && !d->is_predicate && !d->is_opaque)
        ptx_fail(lexer, PTX_ERROR_SYNTAX);
    uint32_t natural = MAX(d->variable.element_bytes * d->elements, 1);
    d->variable.alignment = MAX(d->variable.alignment, natural);
}

static void read_register(PtxParser *p, const Declaration *d, PtxToken name)
{
    uint32_t bytes = d->variable.element_bytes;
    OpsWidth width = d->is_predicate ? OPS_PREDICATE : bytes == 8 ? OPS_WIDE : OPS_NARROW;
    PtxSymbol symbol = {.width = width, .elements = d->elements};
    if (ptx_accept(&p->lexer, "<")) {
        symbol.kind = bytes > 8 ? PTX_SYMBOL_OPAQUE : PTX_SYMBOL_RANGE;
        symbol.index = ptx_expect_count(&p->lexer);
        ptx_expect(&p->lexer, ">");
        ptx_define_range(p, name, symbol);
    } else {
        symbol.kind = bytes > 8 ? PTX_SYMBOL_OPAQUE : PTX_SYMBOL_REGISTER;
        symbol.index = ptx_new_registers(p, width, d->elements).index;
        ptx_define(p, name, symbol);
    }
}

static PtxShape read_shape(PtxLexer *lexer, const Declaration *d)
{
    PtxShape shape = {0};
    uint64_t lengths[PTX_MAX_DIMENSIONS];
    while (shape.dimensions < PTX_MAX_DIMENSIONS - 1 && ptx_accept(lexer, "[")) {
        uint64_t length = ptx_at(lexer, "]") ? 0 : ptx_read_integer(lexer);
        if (length == 0 && shape.dimensions > 0)
            ptx_fail(lexer, PTX_ERROR_SYNTAX);
        lengths[shape.dimensions++] = length;
        ptx_expect(lexer, "]");
    }
    if (d->elements > 1)
        lengths[shape.dimensions++] = d->elements;
    shape.bytes[shape.dimensions] = d->variable.element_bytes;
    for (int i = shape.dimensions - 1; i >= 0; i--)
        if (!g_uint64_checked_mul(&shape.bytes[i], lengths[i], shape.bytes[i + 1]) ||
            shape.bytes[i] > MAX_VARIABLE_BYTES)
            ptx_fail(lexer, PTX_ERROR_TOO_LARGE);
    return shape;
}

/* Puts it at the end of a frame or of a block of parameters. */
static void place(PtxParser *p, PtxVariable *variable, uint32_t *used)
{
    uint64_t offset = (*used + variable->alignment - 1) & -variable->alignment;
    if (offset + variable->bytes > MAX_FRAME_BYTES) {
        ptx_fail(&p->lexer, PTX_ERROR_TOO_LARGE);
        return;
    }
    variable->offset = offset;
    *used = offset + variable->bytes;
}

/* A variable that was declared .extern may be declared again, and keeps its number. */
static uint32_t number_variable(PtxParser *p, PtxToken name, PtxSpace space)
{
    const PtxSymbol *earlier = g_hash_table_lookup(p->scope->symbols, name.text);
    if (earlier && earlier->kind == PTX_SYMBOL_VARIABLE) {
        const PtxVariable *declared = ptx_variable_at(p, earlier->index);
        if (declared->is_extern && declared->space == space)
            return earlier->index;
    }
    uint32_t index = p->variables->len;
    g_array_set_size(p->variables, index + 1);
    ptx_define(p, name, (PtxSymbol){PTX_SYMBOL_VARIABLE, index});
    return index;
}

static uint32_t read_variable(PtxParser *p, const Declaration *d, PtxToken name)
{
    PtxShape shape = read_shape(&p->lexer, d);
    uint32_t index = number_variable(p, name, d->variable.space);
    PtxVariable *variable = ptx_variable_at(p, index);
    *variable = d->variable;
    variable->name = ptx_keep(p, g_strdup(name.text));
    variable->bytes = shape.bytes[0];
    variable->function = p->body.index;

    PtxFunction *function = &p->body.function;
    if (variable->space == PTX_SPACE_PARAM) {
        place(p, variable, &function->parameter_bytes);
    } else if (variable->space == PTX_SPACE_LOCAL) {
        place(p, variable, &function->frame_bytes);
        function->frame_alignment = MAX(function->frame_alignment, variable->alignment);
    } else if (variable->space != PTX_SPACE_SHARED && ptx_accept(&p->lexer, "=")) {
        ptx_read_initialiser(p, variable, &shape);
    }
    return index;
}

/* Returns the variable's number, or -1 if the name is something else. */
static int64_t read_name(PtxParser *p, const Declaration *d)
{
    PtxToken name = ptx_expect_kind(&p->lexer, PTX_TOKEN_NAME);
    if (d->is_opaque) {
        ptx_define(p, name, (PtxSymbol){PTX_SYMBOL_OPAQUE});
        if (ptx_accept(&p->lexer, "="))
            ptx_skip_past(&p->lexer, "}");
    } else if (d->is_register) {
        read_register(p, d, name);
    } else {
        return read_variable(p, d, name);
    }
    return -1;
}

bool ptx_read_declaration(PtxParser *p, bool is_extern)
{
    PtxToken first = p->lexer.token;
    Declaration d = {.variable.is_extern = is_extern};
    if (!read_space(&p->lexer, &d))
        return false;
    bool is_of_thread = d.is_register || d.variable.space == PTX_SPACE_LOCAL;
    if (is_of_thread && (p->body.index < 0 || is_extern))
        ptx_fail_at(&p->lexer, PTX_ERROR_SYNTAX, first.line, first.text);
    read_qualifiers(&p->lexer, &d);
    do
        read_name(p, &d);
    while (ptx_accept(&p->lexer, ","));
    ptx_expect(&p->lexer, ";");
    return true;
}

PtxIndices ptx_read_parameters(PtxParser *p)
{
    PtxLexer *lexer = &p->lexer;
    if (!ptx_accept(lexer, "("))
        return (PtxIndices){0};
    GArray *indices = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (int count = 0; ptx_before(lexer, ")"); count++) {
        if (count > 0)
            ptx_expect(lexer, ",");
        Declaration d = {.is_register = ptx_accept(lexer, ".reg")};
        if (!d.is_register)
            ptx_expect(lexer, ".param");
        d.variable.is_argument = !p->body.function.is_kernel;
        d.variable.space = d.variable.is_argument ? PTX_SPACE_LOCAL : PTX_SPACE_PARAM;
        read_qualifiers(lexer, &d);
        int64_t index = read_name(p, &d);
        if (index >= 0)
            g_array_append_vals(indices, &(uint32_t){index}, 1);
    }
    return ptx_keep_indices(p, indices);
}
