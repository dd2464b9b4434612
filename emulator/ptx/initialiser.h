/* What follows the = of a variable: numbers and addresses, in braces that may nest. */
#pragma once

#include "emulator/ptx/parser.h"

enum { PTX_MAX_DIMENSIONS = 8 };

typedef struct {
    int dimensions;
    /* Of the whole, of one of its rows and so on, down to an element. The whole may be 0, for [].
     */
    uint64_t bytes[PTX_MAX_DIMENSIONS + 1];
} PtxShape;

void ptx_read_initialiser(PtxParser *p, PtxVariable *variable, const PtxShape *shape);
