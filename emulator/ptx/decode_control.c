/* Branches, calls and their ends. */
#include "emulator/ptx/decode.h"

static void decode_branch(PtxParser *p)
{
    PtxLabelUse use = {.name = ptx_expect_kind(&p->lexer, PTX_TOKEN_NAME),
                       .scope = p->scope,
                       .instruction = p->body.code->len};
    g_array_append_val(p->body.label_uses, use);
    PtxInstruction branch = ptx_instruction(p, PTX_OP_BRANCH);
    ptx_emit(p, &branch);
}

static void decode_indexed_branch(PtxParser *p)
{
    PtxInstruction branch = ptx_instruction(p, PTX_OP_BRANCH_TABLE);
    PtxTerm index = ptx_read_term(p);
    branch.sources[0] = ptx_as_value(p, &index, OPS_NARROW);
    ptx_expect(&p->lexer, ",");
    const PtxSymbol *table = ptx_look_up(p, p->scope, p->lexer.token.text);
    if (table && table->kind == PTX_SYMBOL_BRANCH_TABLE)
        branch.table = table->table;
    else
        ptx_fail(&p->lexer, PTX_ERROR_UNDEFINED);
    ptx_take(&p->lexer);
    ptx_emit(p, &branch);
}

/* After the opening parenthesis. nvcc passes everything in .param variables, never in registers. */
static PtxIndices read_passed(PtxParser *p)
{
    GArray *indices = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    while (ptx_before(&p->lexer, ")")) {
        if (indices->len > 0)
            ptx_expect(&p->lexer, ",");
        PtxTerm term = ptx_read_term(p);
        bool is_variable =
            term.kind == PTX_TERM_RESOLVED && term.operand.kind == PTX_OPERAND_VARIABLE;
        if (!is_variable || !ptx_variable_at(p, term.operand.index)->is_argument)
            p->statement.unsupported = p->statement.name.text;
        g_array_append_val(indices, term.operand.index);
    }
    return ptx_keep_indices(p, indices);
}

/* call (results), target, (arguments), prototype; with all but the target optional. */
static void decode_call(PtxParser *p)
{
    PtxLexer *lexer = &p->lexer;
    PtxCall *passed = ptx_keep(p, g_new0(PtxCall, 1));
    if (ptx_accept(lexer, "(")) {
        passed->results = read_passed(p);
        ptx_expect(lexer, ",");
    }
    PtxInstruction call = ptx_instruction(p, PTX_OP_CALL);
    call.call = passed;
    PtxTerm target = ptx_read_term(p);
    call.base = target.operand;
    bool is_direct = target.kind == PTX_TERM_RESOLVED && call.base.kind == PTX_OPERAND_FUNCTION;
    if (!is_direct && !ptx_is_wide_register(&target))
        ptx_fail_operands(p);

    bool goes_on = ptx_accept(lexer, ",");
    if (goes_on && ptx_accept(lexer, "(")) {
        passed->arguments = read_passed(p);
        goes_on = ptx_accept(lexer, ",");
    }
    if (goes_on)
        ptx_expect_kind(lexer, PTX_TOKEN_NAME);
    ptx_emit(p, &call);
}

static void emit_end(PtxParser *p, PtxOpcode opcode)
{
    PtxInstruction end = ptx_instruction(p, opcode);
    ptx_emit(p, &end);
}

bool ptx_decode_control(PtxParser *p, OpsMnemonic mnemonic)
{
    ops_take(&mnemonic, "uni");
    if (ops_is(&mnemonic, "bra"))
        decode_branch(p);
    else if (ops_is(&mnemonic, "brx.idx"))
        decode_indexed_branch(p);
    else if (ops_is(&mnemonic, "call"))
        decode_call(p);
    else if (ops_is(&mnemonic, "ret"))
        emit_end(p, PTX_OP_RETURN);
    else if (ops_is(&mnemonic, "exit"))
        emit_end(p, PTX_OP_EXIT);
    else if (ops_is(&mnemonic, "trap brkpt"))
        emit_end(p, PTX_OP_TRAP);
    else
        return false;
    return true;
}
