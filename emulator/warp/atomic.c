#include "emulator/warp/atomic.h"

#include "emulator/warp/machine.h"

#include <math.h>

typedef union {
    guint32 bits;
    float value;
} Single;

typedef union {
    guint64 bits;
    double value;
} Double;

enum { CARD_NAN = 0x7fffffff };

static float flushed(float value, bool flushes)
{
    return flushes && fpclassify(value) == FP_SUBNORMAL ? copysignf(0, value) : value;
}

static guint64 float_sum(PtxType type, bool flushes, guint64 a, guint64 b)
{
    if (type.bytes == sizeof(double))
        return (Double){.value = (Double){.bits = a}.value + (Double){.bits = b}.value}.bits;
    float sum =
        flushed((Single){.bits = a}.value, flushes) + flushed((Single){.bits = b}.value, flushes);
    return isnan(sum) ? CARD_NAN : (Single){.value = flushed(sum, flushes)}.bits;
}

static bool is_less(PtxType type, guint64 a, guint64 b)
{
    return type.kind == PTX_SIGNED ? (gint64)a < (gint64)b : a < b;
}

guint64 atomic_result(PtxAtomic operation, PtxType type, bool flushes, guint64 old, guint64 operand,
                      guint64 replacement)
{
    old = value_extend(old, type);
    operand = value_extend(operand, type);
    switch (operation) {
    case PTX_ATOMIC_ADD:
        return type.kind == PTX_FLOAT ? float_sum(type, flushes, old, operand) : old + operand;
    case PTX_ATOMIC_MIN:
        return is_less(type, operand, old) ? operand : old;
    case PTX_ATOMIC_MAX:
        return is_less(type, old, operand) ? operand : old;
    case PTX_ATOMIC_INC:
        return old >= operand ? 0 : old + 1;
    case PTX_ATOMIC_DEC:
        return old == 0 || old > operand ? operand : old - 1;
    case PTX_ATOMIC_AND:
        return old & operand;
    case PTX_ATOMIC_OR:
        return old | operand;
    case PTX_ATOMIC_XOR:
        return old ^ operand;
    case PTX_ATOMIC_EXCH:
        return operand;
    case PTX_ATOMIC_CAS:
        return old == operand ? replacement : old;
    }
    g_assert_not_reached();
}
