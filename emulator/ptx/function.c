#include "emulator/ptx/function.h"

#include "emulator/ptx/declaration.h"
#include "emulator/ptx/decode.h"

static void read_branch_table(PtxParser *p, PtxToken name)
{
    GArray *uses = p->body.label_uses;
    uint32_t first = uses->len;
    do {
        PtxLabelUse use = {ptx_expect_kind(&p->lexer, PTX_TOKEN_NAME), p->scope};
        g_array_append_val(uses, use);
    } while (ptx_accept(&p->lexer, ","));
    ptx_expect(&p->lexer, ";");

    uint32_t count = uses->len - first;
    PtxBranchTable *table = ptx_keep(p, g_malloc0(sizeof *table + count * sizeof(uint32_t)));
    table->count = count;
    for (uint32_t i = 0; i < count; i++)
        g_array_index(uses, PtxLabelUse, first + i).table_entry = &table->targets[i];
    ptx_define(p, name, (PtxSymbol){PTX_SYMBOL_BRANCH_TABLE, .table = table});
}

/* An indirect call is checked against the function that it reaches, so its prototype is skipped. */
static void read_labelled(PtxParser *p, PtxToken name)
{
    if (ptx_accept(&p->lexer, ".branchtargets"))
        read_branch_table(p, name);
    else if (ptx_accept(&p->lexer, ".callprototype") || ptx_accept(&p->lexer, ".calltargets"))
        ptx_skip_past(&p->lexer, ";");
    else
        ptx_define(p, name, (PtxSymbol){PTX_SYMBOL_LABEL, p->body.code->len});
}

static void resolve_labels(PtxParser *p)
{
    for (guint i = 0; i < p->body.label_uses->len && !p->lexer.error; i++) {
        const PtxLabelUse *use = &g_array_index(p->body.label_uses, PtxLabelUse, i);
        const PtxSymbol *label = ptx_look_up(p, use->scope, use->name.text);
        if (!label || label->kind != PTX_SYMBOL_LABEL)
            ptx_fail_at(&p->lexer, PTX_ERROR_UNDEFINED, use->name.line, use->name.text);
        else if (use->table_entry)
            *use->table_entry = label->index;
        else
            g_array_index(p->body.code, PtxInstruction, use->instruction).target = label->index;
    }
}

static PtxOperand read_guard(PtxParser *p)
{
    PtxLexer *lexer = &p->lexer;
    if (!ptx_accept(lexer, "@"))
        return PTX_NO_OPERAND;
    bool is_negated = ptx_accept(lexer, "!");
    const PtxSymbol *symbol = ptx_look_up(p, p->scope, lexer->token.text);
    if (!symbol || symbol->kind != PTX_SYMBOL_REGISTER || symbol->width != OPS_PREDICATE) {
        ptx_fail(lexer, symbol ? PTX_ERROR_OPERAND : PTX_ERROR_UNDEFINED);
        return PTX_NO_OPERAND;
    }
    ptx_take(lexer);
    return (PtxOperand){symbol->index, PTX_OPERAND_REGISTER, OPS_PREDICATE, is_negated};
}

static bool decode(PtxParser *p, const char *name)
{
    OpsMnemonic mnemonic;
    return ops_mnemonic_init(&mnemonic, name) &&
           (ptx_decode_memory(p, mnemonic) || ptx_decode_control(p, mnemonic) ||
            ptx_decode_compute(p, mnemonic) || ptx_decode_collective(p, mnemonic));
}

static void read_instruction(PtxParser *p, PtxOperand guard, PtxToken name)
{
    PtxLexer *lexer = &p->lexer;
    g_autoptr(GString) mnemonic = g_string_new(name.text);
    while (lexer->token.kind == PTX_TOKEN_DIRECTIVE)
        g_string_append(mnemonic, ptx_take(lexer).text);
    name.text = g_string_chunk_insert_const(lexer->spellings, mnemonic->str);
    p->statement = (PtxStatement){name, guard, .first = p->body.code->len};

    if (decode(p, name.text)) {
        ptx_expect(lexer, ";");
    } else {
        p->statement.unsupported = name.text;
        ptx_skip_past(lexer, ";");
    }
    if (p->statement.unsupported) {
        g_array_set_size(p->body.code, p->statement.first);
        PtxInstruction unsupported = ptx_instruction(p, PTX_OP_UNSUPPORTED);
        unsupported.guard = guard;
        unsupported.name = ptx_keep(p, g_strdup(p->statement.unsupported));
        ptx_emit(p, &unsupported);
    }
}

static void read_statement(PtxParser *p, PtxLocations *locations)
{
    PtxLexer *lexer = &p->lexer;
    if (ptx_accept(lexer, ".loc")) {
        ptx_read_loc(p, locations);
    } else if (ptx_accept(lexer, ".pragma")) {
        ptx_skip_past(lexer, ";");
    } else if (!ptx_accept(lexer, ";") && !ptx_read_declaration(p, ptx_accept(lexer, ".extern"))) {
        PtxOperand guard = read_guard(p);
        PtxToken name = ptx_expect_kind(lexer, PTX_TOKEN_NAME);
        if (guard.kind == PTX_OPERAND_NONE && ptx_accept(lexer, ":"))
            read_labelled(p, name);
        else
            read_instruction(p, guard, name);
    }
}

/* After the opening brace. */
static void read_block(PtxParser *p, PtxLocations *locations)
{
    ptx_open_scope(p);
    while (ptx_before(&p->lexer, "}")) {
        if (ptx_accept(&p->lexer, "{"))
            read_block(p, locations);
        else
            read_statement(p, locations);
    }
    p->scope = p->scope->parent;
}

static void read_body(PtxParser *p, PtxLocations *locations)
{
    PtxBody *body = &p->body;
    body->code = g_array_new(FALSE, FALSE, sizeof(PtxInstruction));
    body->label_uses = g_array_new(FALSE, FALSE, sizeof(PtxLabelUse));
    body->scratch = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    ptx_expect(&p->lexer, "{");
    read_block(p, locations);
    resolve_labels(p);

    p->statement.guard = PTX_NO_OPERAND;
    PtxInstruction end = ptx_instruction(p, PTX_OP_RETURN);
    ptx_emit(p, &end);
    body->function.is_defined = true;
    body->function.slot_count = MAX(body->function.slot_count, 1);
    body->function.code_length = body->code->len;
    body->function.code = ptx_keep_array(p, body->code);
    g_array_unref(body->label_uses);
    g_array_unref(body->scratch);
}

/* Up to three numbers after each directive. Only those on the size of a block matter here. */
static void read_tuning(PtxLexer *lexer, PtxFunction *function)
{
    while (lexer->token.kind == PTX_TOKEN_DIRECTIVE) {
        const char *directive = ptx_take(lexer).text;
        uint32_t sizes[3] = {1, 1, 1};
        if (g_str_equal(directive, ".pragma"))
            ptx_skip_past(lexer, ";");
        for (int i = 0; i < 3 && lexer->token.kind == PTX_TOKEN_INTEGER; i++) {
            sizes[i] = ptx_expect_count(lexer);
            ptx_accept(lexer, ",");
        }
        if (g_str_equal(directive, ".maxntid"))
            function->max_threads = MIN((double)sizes[0] * sizes[1] * sizes[2], UINT32_MAX);
        else if (g_str_equal(directive, ".reqntid"))
            memcpy(function->required_threads, sizes, sizeof sizes);
    }
}

/* A function keeps the number that its first declaration gave it. */
static uint32_t number_function(PtxParser *p, PtxToken name)
{
    PtxScope *own = p->scope;
    p->scope = own->parent;
    const PtxSymbol *earlier = ptx_look_up(p, p->scope, name.text);
    uint32_t index = p->functions->len;
    if (earlier && earlier->kind == PTX_SYMBOL_FUNCTION) {
        index = earlier->index;
    } else {
        g_array_set_size(p->functions, index + 1);
        ptx_define(p, name, (PtxSymbol){PTX_SYMBOL_FUNCTION, index});
    }
    p->scope = own;
    return index;
}

void ptx_read_function(PtxParser *p, PtxLocations *locations, bool is_kernel)
{
    PtxBody *body = &p->body;
    PtxFunction *function = &body->function;
    *body = (PtxBody){.function = {.is_kernel = is_kernel, .frame_alignment = 1},
                      .carry = PTX_NO_OPERAND};
    ptx_open_scope(p);
    if (!is_kernel)
        function->results = ptx_read_parameters(p);
    PtxToken name = ptx_expect_kind(&p->lexer, PTX_TOKEN_NAME);
    function->name = ptx_keep(p, g_strdup(name.text));
    body->index = number_function(p, name);
    for (uint32_t i = 0; i < function->results.count; i++)
        ptx_variable_at(p, function->results.items[i])->function = body->index;
    function->parameters = ptx_read_parameters(p);
    read_tuning(&p->lexer, function);
    if (!ptx_accept(&p->lexer, ";"))
        read_body(p, locations);

    PtxFunction *filed = &g_array_index(p->functions, PtxFunction, body->index);
    if (!filed->is_defined)
        *filed = *function;
    else if (function->is_defined)
        ptx_fail_at(&p->lexer, PTX_ERROR_REDEFINED, name.line, name.text);
    body->index = -1;
    p->scope = p->scope->parent;
    g_ptr_array_set_size(p->scopes, 1);
}
