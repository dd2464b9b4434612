/* PTX text as tokens. The first error is kept and ends the text, so that a parser need not check
 * each step: it only has to stop at the end. */
#pragma once

#include "emulator/ptx/module.h"

typedef enum {
    PTX_TOKEN_END,
    PTX_TOKEN_NAME,      /* add, %r1, $L__BB0_2 */
    PTX_TOKEN_DIRECTIVE, /* .reg, and each modifier: .f32, .L2::128B */
    PTX_TOKEN_INTEGER,
    PTX_TOKEN_FLOAT,  /* 0f3F800000 */
    PTX_TOKEN_DOUBLE, /* 0d3FF0000000000000, 1.0 */
    PTX_TOKEN_STRING,
    PTX_TOKEN_SYMBOL, /* one character, or a shift */
} PtxTokenKind;

typedef struct {
    PtxTokenKind kind;
    const char *text; /* lives as long as the lexer; a string keeps its quotes */
    uint64_t bits;    /* of a number */
    uint32_t line;
} PtxToken;

typedef struct {
    PtxToken token; /* the next one to be taken */
    GError *error;
    const char *rest, *end;
    uint32_t line;
    GString *spelling;
    GStringChunk *spellings;
} PtxLexer;

void ptx_lexer_init(PtxLexer *lexer, const char *text, size_t length);
void ptx_lexer_clear(PtxLexer *lexer);

void ptx_fail_at(PtxLexer *lexer, PtxError code, uint32_t line, const char *text);
/* At the next token. */
void ptx_fail(PtxLexer *lexer, PtxError code);

PtxToken ptx_take(PtxLexer *lexer);
bool ptx_at(const PtxLexer *lexer, const char *text);
bool ptx_accept(PtxLexer *lexer, const char *text);
void ptx_expect(PtxLexer *lexer, const char *text);
PtxToken ptx_expect_kind(PtxLexer *lexer, PtxTokenKind kind);
uint32_t ptx_expect_count(PtxLexer *lexer);

/* Takes everything up to and including the token. */
void ptx_skip_past(PtxLexer *lexer, const char *text);

/* For a loop over a group: false once its closing token is taken, or at an error. */
bool ptx_before(PtxLexer *lexer, const char *closing);
