/* Literals, and constant expressions of integers such as (1 << 4) - 1. */
#pragma once

#include "emulator/ptx/lexer.h"

typedef struct {
    PtxTokenKind kind; /* integer, float or double */
    uint64_t bits;
} PtxNumber;

PtxNumber ptx_read_number(PtxLexer *lexer);
uint64_t ptx_read_integer(PtxLexer *lexer);

/* The bits to store in so many bytes: a real number takes the precision that fits them. */
uint64_t ptx_number_bits(PtxNumber number, int bytes);
