/* The operands of an instruction. They are first read as they stand, and then each is asked for as
 * what the instruction needs there; a request that does not fit is an error of the statement. */
#pragma once

#include "emulator/ptx/number.h"
#include "emulator/ptx/parser.h"

typedef enum {
    PTX_TERM_ABSENT,
    PTX_TERM_SINK, /* _ */
    PTX_TERM_NUMBER,
    PTX_TERM_SPECIAL,  /* operand.index is the PtxSpecial */
    PTX_TERM_RESOLVED, /* a register, a variable or a function */
} PtxTermKind;

typedef struct {
    PtxTermKind kind;
    PtxOperand operand;
    PtxNumber number; /* or the offset after a name */
} PtxTerm;

typedef enum {
    PTX_FORM_PLAIN,
    PTX_FORM_PAIR,    /* d|p */
    PTX_FORM_VECTOR,  /* {a, b} */
    PTX_FORM_ADDRESS, /* [a+4] */
} PtxForm;

typedef struct {
    PtxForm form;
    int count;
    PtxTerm terms[PTX_MAX_VECTOR];
} PtxArgument;

enum { PTX_MAX_ARGUMENTS = 6 };

typedef struct {
    int count;
    PtxArgument items[PTX_MAX_ARGUMENTS];
} PtxArguments;

PtxTerm ptx_read_term(PtxParser *p);

/* Reads up to the semicolon, and leaves it. */
void ptx_read_arguments(PtxParser *p, PtxArguments *arguments);
void ptx_expect_arguments(PtxParser *p, const PtxArguments *arguments, int count);

/* The one term of a plain argument. */
const PtxTerm *ptx_single(PtxParser *p, const PtxArgument *argument);

static inline bool ptx_is_register(const PtxTerm *term)
{
    return term->kind == PTX_TERM_RESOLVED && term->operand.kind == PTX_OPERAND_REGISTER;
}

static inline bool ptx_is_wide_register(const PtxTerm *term)
{
    return ptx_is_register(term) && term->operand.width == OPS_WIDE;
}

/* A register or a constant. What is neither, such as %tid.x or !p, is first put in a register. */
PtxOperand ptx_as_value(PtxParser *p, const PtxTerm *term, OpsWidth width);

/* A register, or NONE for a sink and for the missing half of a pair. */
PtxOperand ptx_as_destination(PtxParser *p, const PtxTerm *term, OpsWidth width);

/* Sets the instruction's base and offset. */
void ptx_as_address(PtxParser *p, const PtxTerm *term, PtxInstruction *instruction);
