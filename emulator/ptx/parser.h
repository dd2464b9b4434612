/* What the parts of the parser share: the module so far, and the names that are in scope. */
#pragma once

#include "emulator/ptx/lexer.h"

typedef enum {
    PTX_SYMBOL_REGISTER,
    PTX_SYMBOL_RANGE, /* %r<9>: each of its registers becomes a symbol when it is first used */
    PTX_SYMBOL_VARIABLE,
    PTX_SYMBOL_FUNCTION,
    PTX_SYMBOL_LABEL,
    PTX_SYMBOL_BRANCH_TABLE,
    PTX_SYMBOL_OPAQUE, /* a texture, a register of 128 bits: what uses it is unsupported */
} PtxSymbolKind;

typedef struct {
    PtxSymbolKind kind;
    uint32_t index;    /* the slot, the range's length, or the place in its array */
    OpsWidth width;    /* of a register or a range */
    uint32_t elements; /* of a register or a range: 1 unless it is declared as a vector */
    const PtxBranchTable *table;
} PtxSymbol;

typedef struct PtxScope {
    struct PtxScope *parent;
    GHashTable *symbols;
    int depth;
} PtxScope;

/* A label may be used before it is defined, so all are looked up at the function's end. */
typedef struct {
    PtxToken name;
    const PtxScope *scope;
    uint32_t *table_entry; /* where the target goes; or if NULL, into the instruction */
    uint32_t instruction;
} PtxLabelUse;

/* The function that is being read. */
typedef struct {
    PtxFunction function;
    int32_t index;      /* in the module, or -1 outside functions */
    GArray *code;       /* PtxInstruction */
    GArray *label_uses; /* PtxLabelUse */
    GArray *scratch;    /* the slots of the registers that hold values within one statement */
    PtxOperand carry;
    uint32_t location;
} PtxBody;

/* The instruction that is being read. It may become several of the interpreter's. */
typedef struct {
    PtxToken name; /* with all its modifiers */
    PtxOperand guard;
    uint32_t first; /* in the code */
    uint32_t scratch_used;
    const char *unsupported; /* the name of what we lack for it, if anything */
} PtxStatement;

typedef struct {
    PtxLexer lexer;
    GPtrArray *storage;
    GArray *functions, *variables, *constants;
    GHashTable *constant_slots[2]; /* narrow and wide: the value -> its slot */
    uint64_t initial_bytes;        /* of all variables */
    GPtrArray *scopes;             /* the module's, then all of the current function's */
    PtxScope *scope;
    PtxBody body;
    PtxStatement statement;
} PtxParser;

void ptx_parser_init(PtxParser *p, const char *text, size_t length);
void ptx_parser_clear(PtxParser *p);

/* Gives the memory to the module, and returns it. An array is freed but for its elements. */
void *ptx_keep(PtxParser *p, void *memory);
void *ptx_keep_array(PtxParser *p, GArray *array);
PtxIndices ptx_keep_indices(PtxParser *p, GArray *indices);

void ptx_open_scope(PtxParser *p);
void ptx_define(PtxParser *p, PtxToken name, PtxSymbol symbol);
void ptx_define_range(PtxParser *p, PtxToken prefix, PtxSymbol range);
/* NULL if it is not in scope. */
const PtxSymbol *ptx_look_up(PtxParser *p, const PtxScope *scope, const char *name);

static inline uint32_t ptx_slots_of(OpsWidth width)
{
    return width == OPS_WIDE ? 2 : 1;
}

static inline PtxVariable *ptx_variable_at(const PtxParser *p, uint32_t index)
{
    return &g_array_index(p->variables, PtxVariable, index);
}

#define PTX_NO_OPERAND ((PtxOperand){.kind = PTX_OPERAND_NONE})

/* The first of so many new registers, which lie in a row. */
PtxOperand ptx_new_registers(PtxParser *p, OpsWidth width, uint32_t count);
/* A register that is free until the end of the statement. */
PtxOperand ptx_scratch(PtxParser *p, OpsWidth width);
PtxOperand ptx_constant(PtxParser *p, OpsWidth width, uint64_t bits);

/* An instruction with no operands yet, and the statement's guard and place. */
PtxInstruction ptx_instruction(const PtxParser *p, PtxOpcode opcode);
void ptx_emit(PtxParser *p, const PtxInstruction *instruction);

/* The statement has operands that its instruction does not take. */
void ptx_fail_operands(PtxParser *p);
