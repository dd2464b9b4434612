#include "emulator/ptx/operand.h"

#include "emulator/ops/bits.h"

/* In the order of PtxSpecial. */
static const char specials[] =
    "%tid.x %tid.y %tid.z %ntid.x %ntid.y %ntid.z %ctaid.x %ctaid.y %ctaid.z "
    "%nctaid.x %nctaid.y %nctaid.z %laneid %warpid %nwarpid %smid %nsmid %gridid "
    "%lanemask_eq %lanemask_le %lanemask_lt %lanemask_ge %lanemask_gt "
    "%clock %clock64 %globaltimer %dynamic_smem_size %total_smem_size";

/* How the names start of the special registers that we lack. */
static const char *const lacking[] = {
    "%tid",
    "%ntid",
    "%ctaid",
    "%nctaid",
    "%envreg",
    "%pm",
    "%cluster",
    "%ncluster",
    "%clock_hi",
    "%globaltimer_",
    "%aggr_smem",
    "%reserved_smem",
    "%current_graph_exec",
    "%is_explicit_cluster",
};

static PtxTerm read_special(PtxParser *p, PtxToken name)
{
    bool has_component = p->lexer.token.kind == PTX_TOKEN_DIRECTIVE;
    g_autofree char *full =
        g_strconcat(name.text, has_component ? ptx_take(&p->lexer).text : "", NULL);
    int special = ops_find_word(specials, full, strlen(full));
    if (special >= 0)
        return (PtxTerm){PTX_TERM_SPECIAL, .operand.index = special};

    bool exists = false;
    for (size_t i = 0; i < G_N_ELEMENTS(lacking); i++)
        exists |= g_str_has_prefix(full, lacking[i]);
    if (exists)
        p->statement.unsupported = name.text;
    else
        ptx_fail_at(&p->lexer, PTX_ERROR_UNDEFINED, name.line, name.text);
    return (PtxTerm){PTX_TERM_ABSENT};
}

static PtxTerm element_of(const PtxSymbol *symbol, uint32_t element)
{
    uint32_t slot = symbol->index + element * ptx_slots_of(symbol->width);
    return (PtxTerm){PTX_TERM_RESOLVED, {slot, PTX_OPERAND_REGISTER, symbol->width}};
}

/* A register that is declared as a vector is followed by .x, or by .r as in a colour. */
static PtxTerm read_element(PtxParser *p, const PtxSymbol *symbol)
{
    if (symbol->elements == 1)
        return element_of(symbol, 0);
    const char *text = p->lexer.token.text;
    int place = ops_find_word(".x .y .z .w .r .g .b .a", text, strlen(text));
    if (place < 0 || (uint32_t)place % 4 >= symbol->elements)
        ptx_fail(&p->lexer, PTX_ERROR_OPERAND);
    ptx_take(&p->lexer);
    return element_of(symbol, place & 3);
}

static PtxTerm resolve(PtxParser *p, PtxToken name, const PtxSymbol *symbol)
{
    if (!symbol)
        return read_special(p, name);
    switch (symbol->kind) {
    case PTX_SYMBOL_REGISTER:
        return read_element(p, symbol);
    case PTX_SYMBOL_VARIABLE:
        return (PtxTerm){PTX_TERM_RESOLVED, {symbol->index, PTX_OPERAND_VARIABLE, OPS_WIDE}};
    case PTX_SYMBOL_FUNCTION:
        return (PtxTerm){PTX_TERM_RESOLVED, {symbol->index, PTX_OPERAND_FUNCTION, OPS_WIDE}};
    default:
        p->statement.unsupported = name.text;
        return (PtxTerm){PTX_TERM_ABSENT};
    }
}

static PtxTerm finish_name(PtxParser *p, PtxToken name, const PtxSymbol *symbol)
{
    PtxTerm term = resolve(p, name, symbol);
    if (ptx_at(&p->lexer, "+") || ptx_at(&p->lexer, "-"))
        term.number.bits = ptx_read_integer(&p->lexer);
    return term;
}

PtxTerm ptx_read_term(PtxParser *p)
{
    PtxLexer *lexer = &p->lexer;
    if (ptx_accept(lexer, "_"))
        return (PtxTerm){PTX_TERM_SINK};
    bool is_negated = ptx_accept(lexer, "!");
    if (lexer->token.kind != PTX_TOKEN_NAME || ptx_at(lexer, "WARP_SZ")) {
        PtxNumber number = ptx_read_number(lexer);
        number.bits = is_negated ? !number.bits : number.bits;
        return (PtxTerm){PTX_TERM_NUMBER, .number = number};
    }
    PtxToken name = ptx_take(lexer);
    PtxTerm term = finish_name(p, name, ptx_look_up(p, p->scope, name.text));
    term.operand.is_negated = is_negated;
    if (is_negated && !(ptx_is_register(&term) && term.operand.width == OPS_PREDICATE))
        ptx_fail_at(lexer, PTX_ERROR_OPERAND, name.line, name.text);
    return term;
}

static void read_vector(PtxParser *p, PtxArgument *argument)
{
    argument->form = PTX_FORM_VECTOR;
    argument->count = 0;
    do
        argument->terms[argument->count++] = ptx_read_term(p);
    while (argument->count < PTX_MAX_VECTOR && ptx_accept(&p->lexer, ","));
    ptx_expect(&p->lexer, "}");
}

/* A register that is declared as a vector: the whole of it, or one element. */
static void read_vector_register(PtxParser *p, const PtxSymbol *symbol, PtxArgument *argument)
{
    PtxToken name = ptx_take(&p->lexer);
    if (p->lexer.token.kind == PTX_TOKEN_DIRECTIVE) {
        argument->terms[0] = finish_name(p, name, symbol);
        return;
    }
    argument->form = PTX_FORM_VECTOR;
    argument->count = symbol->elements;
    for (uint32_t i = 0; i < symbol->elements; i++)
        argument->terms[i] = element_of(symbol, i);
}

static void read_argument(PtxParser *p, PtxArgument *argument)
{
    PtxLexer *lexer = &p->lexer;
    const PtxSymbol *symbol =
        lexer->token.kind == PTX_TOKEN_NAME ? ptx_look_up(p, p->scope, lexer->token.text) : NULL;
    argument->count = 1;
    if (symbol && symbol->kind == PTX_SYMBOL_REGISTER && symbol->elements > 1) {
        read_vector_register(p, symbol, argument);
    } else if (ptx_accept(lexer, "{")) {
        read_vector(p, argument);
    } else if (ptx_accept(lexer, "[")) {
        argument->form = PTX_FORM_ADDRESS;
        argument->terms[0] = ptx_read_term(p);
        ptx_expect(lexer, "]");
    } else {
        argument->terms[0] = ptx_read_term(p);
        if (ptx_accept(lexer, "|")) {
            argument->form = PTX_FORM_PAIR;
            argument->terms[argument->count++] = ptx_read_term(p);
        }
    }
}

void ptx_read_arguments(PtxParser *p, PtxArguments *arguments)
{
    *arguments = (PtxArguments){0};
    if (ptx_at(&p->lexer, ";"))
        return;
    do
        read_argument(p, &arguments->items[arguments->count++]);
    while (arguments->count < PTX_MAX_ARGUMENTS && ptx_accept(&p->lexer, ","));
    if (!ptx_at(&p->lexer, ";"))
        ptx_fail(&p->lexer, PTX_ERROR_SYNTAX);
}

void ptx_expect_arguments(PtxParser *p, const PtxArguments *arguments, int count)
{
    if (arguments->count != count)
        ptx_fail_operands(p);
}

const PtxTerm *ptx_single(PtxParser *p, const PtxArgument *argument)
{
    if (argument->form != PTX_FORM_PLAIN)
        ptx_fail_operands(p);
    return &argument->terms[0];
}

static PtxOperand into_scratch(PtxParser *p, PtxInstruction *instruction, OpsWidth width)
{
    instruction->destinations[0] = ptx_scratch(p, width);
    instruction->type = (PtxType){PTX_UNSIGNED, width == OPS_WIDE ? 8 : 4};
    ptx_emit(p, instruction);
    return instruction->destinations[0];
}

static PtxOperand negate(PtxParser *p, PtxOperand predicate)
{
    PtxInstruction instruction = ptx_instruction(p, PTX_OP_ALU);
    instruction.compute = ops_not_predicate.function;
    instruction.sources[0] = (PtxOperand){predicate.index, predicate.kind, predicate.width};
    return into_scratch(p, &instruction, OPS_PREDICATE);
}

PtxOperand ptx_as_value(PtxParser *p, const PtxTerm *term, OpsWidth width)
{
    if (term->kind == PTX_TERM_NUMBER)
        return ptx_constant(p, width, ptx_number_bits(term->number, width == OPS_WIDE ? 8 : 4));
    if (ptx_is_register(term)) {
        if (term->operand.width != width || term->number.bits)
            ptx_fail_operands(p);
        return term->operand.is_negated ? negate(p, term->operand) : term->operand;
    }
    if (term->kind == PTX_TERM_SPECIAL && width != OPS_PREDICATE && !term->number.bits) {
        PtxInstruction special = ptx_instruction(p, PTX_OP_SPECIAL);
        special.mode = term->operand.index;
        return into_scratch(p, &special, width);
    }
    if (term->kind == PTX_TERM_RESOLVED && width != OPS_PREDICATE) {
        PtxInstruction address = ptx_instruction(p, PTX_OP_ADDRESS);
        address.base = term->operand;
        address.offset = term->number.bits;
        if (address.base.kind == PTX_OPERAND_VARIABLE)
            address.space = ptx_variable_at(p, address.base.index)->space;
        return into_scratch(p, &address, width);
    }
    ptx_fail_operands(p);
    return PTX_NO_OPERAND;
}

PtxOperand ptx_as_destination(PtxParser *p, const PtxTerm *term, OpsWidth width)
{
    if (term->kind == PTX_TERM_SINK || term->kind == PTX_TERM_ABSENT)
        return PTX_NO_OPERAND;
    if (!ptx_is_register(term) || term->operand.width != width || term->operand.is_negated ||
        term->number.bits)
        ptx_fail_operands(p);
    return term->operand;
}

void ptx_as_address(PtxParser *p, const PtxTerm *term, PtxInstruction *instruction)
{
    if (term->kind == PTX_TERM_NUMBER) {
        instruction->base = ptx_constant(p, OPS_WIDE, term->number.bits);
    } else if (term->kind == PTX_TERM_RESOLVED && term->operand.kind != PTX_OPERAND_FUNCTION &&
               term->operand.width != OPS_PREDICATE) {
        instruction->base = term->operand;
        instruction->offset = term->number.bits;
    } else {
        ptx_fail_operands(p);
    }
}
