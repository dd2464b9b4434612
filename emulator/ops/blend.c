#include "emulator/ops/ops.h"

void ops_blend(OpsSlot *to, const OpsSlot *from, OpsWidth width, uint32_t mask)
{
    if (width == OPS_PREDICATE) {
        to->words[0] = (to->words[0] & ~mask) | (from->words[0] & mask);
        return;
    }
    for (; mask; mask &= mask - 1) {
        int lane = __builtin_ctz(mask);
        if (width == OPS_WIDE)
            ((OpsWide *)to)[lane] = ((const OpsWide *)from)[lane];
        else
            to->words[lane] = from->words[lane];
    }
}
