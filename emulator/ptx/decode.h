/* The decoders, one for each family of instructions. Each is called with the mnemonic read. If the
 * instruction is one of its own, with no modifier that it does not know, it reads the operands up
 * to the semicolon and emits the code; otherwise it reads nothing and returns false. */
#pragma once

#include "emulator/ops/mnemonic.h"
#include "emulator/ptx/operand.h"

bool ptx_decode_compute(PtxParser *p, OpsMnemonic mnemonic);
bool ptx_decode_memory(PtxParser *p, OpsMnemonic mnemonic);
bool ptx_decode_control(PtxParser *p, OpsMnemonic mnemonic);
bool ptx_decode_collective(PtxParser *p, OpsMnemonic mnemonic);

static inline PtxType ptx_type_of(OpsType type)
{
    PtxTypeKind kind = type.kind == 'f'   ? PTX_FLOAT
                       : type.kind == 's' ? PTX_SIGNED
                       : type.kind == 'u' ? PTX_UNSIGNED
                                          : PTX_BITS;
    return (PtxType){kind, type.bits / 8};
}

static inline OpsWidth ptx_width_of(OpsType type)
{
    return type.bits == 64 ? OPS_WIDE : OPS_NARROW;
}

/* In the order of PtxAtomic. */
#define PTX_ATOMIC_NAMES "add min max inc dec and or xor exch cas"
