/* Macros that make a primitive out of what it does in one lane:
 *
 *     BINARY(multiply_wide_s32, s64, s32, s32, (s64)a * b);
 *
 * names the primitive, the types of its result and its sources, and an expression in a, b, c, e.
 * A result of 8 or 16 bits is extended to its word as its type says. */
#pragma once

#include "emulator/ops/recipe.h"

#include <fenv.h>
#include <glib.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names. */

#define LANE_TYPE(name, value, stored)                                                             \
    typedef value name;                                                                            \
    typedef stored __attribute__((may_alias, aligned(4))) name##_lane

LANE_TYPE(u8, uint8_t, uint32_t);
LANE_TYPE(s8, int8_t, int32_t);
LANE_TYPE(u16, uint16_t, uint32_t);
LANE_TYPE(s16, int16_t, int32_t);
LANE_TYPE(u32, uint32_t, uint32_t);
LANE_TYPE(s32, int32_t, int32_t);
LANE_TYPE(u64, uint64_t, uint64_t);
LANE_TYPE(s64, int64_t, int64_t);
LANE_TYPE(f32, float, float);
LANE_TYPE(f64, double, double);

#define WIDTH(type) (sizeof(type) == 8 ? OPS_WIDE : OPS_NARROW)
#define BITS(type) (8 * (u32)sizeof(type))
#define LANE(type, slot) ((type)((const type##_lane *)(slot))[lane])

/* GCC makes a second copy for AVX2 and FMA, and the loader picks the one that the CPU can run.
 * A lane reads only what the same lane writes, so a result that is also a source does no harm. */
#if defined(__x86_64__) && !defined(__clang__) && __GNUC__ >= 12
#define VECTORISED __attribute__((target_clones("arch=x86-64-v3", "default")))
#define INDEPENDENT _Pragma("GCC ivdep")
#else
#define VECTORISED
#define INDEPENDENT
#endif

#define FOR_LANES INDEPENDENT for (int lane = 0; lane < OPS_LANES; lane++)

/* Loaded from a table, the bits of the lanes vectorise on a CPU that has no shifts by a vector. */
#define FOUR_BITS(n) 1U << (n), 2U << (n), 4U << (n), 8U << (n)
static const u32 lane_bit[OPS_LANES] = {FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),  FOUR_BITS(12),
                                        FOUR_BITS(16), FOUR_BITS(20), FOUR_BITS(24), FOUR_BITS(28)};

#define SIGNATURE(name)                                                                            \
    static void name##_lanes(OpsSlot *d, G_GNUC_UNUSED const OpsSlot *sa,                          \
                             G_GNUC_UNUSED const OpsSlot *sb, G_GNUC_UNUSED const OpsSlot *sc,     \
                             G_GNUC_UNUSED const OpsSlot *se)

#define PRIMITIVE(name, result, count, ...)                                                        \
    const OpsPrimitive name = {name##_lanes, result, count, {__VA_ARGS__}}

#define LANEWISE(name, D, reads, expression)                                                       \
    VECTORISED SIGNATURE(name)                                                                     \
    {                                                                                              \
        FOR_LANES {                                                                                \
            reads;                                                                                 \
            ((D##_lane *)d)[lane] = (D)(expression);                                               \
        }                                                                                          \
    }

#define READ_1(A) A a = LANE(A, sa)
#define READ_2(A, B)                                                                               \
    READ_1(A);                                                                                     \
    B b = LANE(B, sb)
#define READ_3(A, B, C)                                                                            \
    READ_2(A, B);                                                                                  \
    C c = LANE(C, sc)
#define READ_4(A, B, C, E)                                                                         \
    READ_3(A, B, C);                                                                               \
    E e = LANE(E, se)

/* One that other files use, declared in a header. */
#define SHARED_UNARY(name, D, A, expression)                                                       \
    LANEWISE(name, D, READ_1(A), expression) PRIMITIVE(name, WIDTH(D), 1, WIDTH(A))

#define UNARY(name, D, A, expression)                                                              \
    LANEWISE(name, D, READ_1(A), expression) static PRIMITIVE(name, WIDTH(D), 1, WIDTH(A))

#define BINARY(name, D, A, B, expression)                                                          \
    LANEWISE(name, D, READ_2(A, B), expression)                                                    \
    static PRIMITIVE(name, WIDTH(D), 2, WIDTH(A), WIDTH(B))

#define TERNARY(name, D, A, B, C, expression)                                                      \
    LANEWISE(name, D, READ_3(A, B, C), expression)                                                 \
    static PRIMITIVE(name, WIDTH(D), 3, WIDTH(A), WIDTH(B), WIDTH(C))

#define QUATERNARY(name, D, A, B, C, E, expression)                                                \
    LANEWISE(name, D, READ_4(A, B, C, E), expression)                                              \
    static PRIMITIVE(name, WIDTH(D), 4, WIDTH(A), WIDTH(B), WIDTH(C), WIDTH(E))

/* A predicate from one or two values. */
#define CONDITION(name, reads, expression, count, ...)                                             \
    VECTORISED SIGNATURE(name)                                                                     \
    {                                                                                              \
        u32 mask = 0;                                                                              \
        FOR_LANES {                                                                                \
            reads;                                                                                 \
            mask |= -(u32)(expression)&lane_bit[lane];                                             \
        }                                                                                          \
        d->words[0] = mask;                                                                        \
    }                                                                                              \
    static PRIMITIVE(name, OPS_PREDICATE, count, __VA_ARGS__)

/* The pointer is volatile so that the compiler cannot move the arithmetic out of the mode. */
#define ROUNDED(name, nearest, mode)                                                               \
    SIGNATURE(name)                                                                                \
    {                                                                                              \
        OpsFunction *volatile compute = nearest##_lanes;                                           \
        fesetround(mode);                                                                          \
        compute(d, sa, sb, sc, se);                                                                \
        fesetround(FE_TONEAREST);                                                                  \
    }

/* From a primitive that rounds to nearest, makes NAME_rounded[4], in the order of ROUNDINGS. */
#define ROUNDINGS "rn rz rm rp"
#define ALL_ROUNDINGS(name, D, count, A)                                                           \
    ROUNDED(name##_rz, name, FE_TOWARDZERO)                                                        \
    ROUNDED(name##_rm, name, FE_DOWNWARD)                                                          \
    ROUNDED(name##_rp, name, FE_UPWARD)                                                            \
    static const OpsPrimitive name##_rounded[] = {                                                 \
        {name##_lanes, WIDTH(D), count, {WIDTH(A), WIDTH(A), WIDTH(A)}},                           \
        {name##_rz_lanes, WIDTH(D), count, {WIDTH(A), WIDTH(A), WIDTH(A)}},                        \
        {name##_rm_lanes, WIDTH(D), count, {WIDTH(A), WIDTH(A), WIDTH(A)}},                        \
        {name##_rp_lanes, WIDTH(D), count, {WIDTH(A), WIDTH(A), WIDTH(A)}},                        \
    }

#define ROUNDING(name, D, count, A, reads, expression)                                             \
    LANEWISE(name, D, reads, expression) ALL_ROUNDINGS(name, D, count, A)

/* NOLINTEND(bugprone-macro-parentheses) */

#define REINTERPRET(from, to, value)                                                               \
    (((union {                                                                                     \
         from in;                                                                                  \
         to out;                                                                                   \
     }){.in = (value)})                                                                            \
         .out)

/* Every NaN that a card computes in single precision has these bits. */
static inline f32 canonical(f32 value)
{
    return value == value ? value : REINTERPRET(u32, f32, 0x7FFFFFFF);
}
