/* Declarations of registers, variables and parameters. */
#pragma once

#include "emulator/ptx/parser.h"

/* Reads one with its semicolon, or returns false if none starts here. */
bool ptx_read_declaration(PtxParser *p, bool is_extern);

/* Reads a function's parameters or results, in their parentheses, if they are there. */
PtxIndices ptx_read_parameters(PtxParser *p);
