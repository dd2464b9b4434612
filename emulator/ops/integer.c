/* Signed values are added and multiplied as unsigned ones, which wrap. Where the high bits of a
 * source cannot reach the low bits of the result, 16 bits share the primitive of 32. */
#include "emulator/ops/integer.h"

#include "emulator/ops/lanes.h"

typedef __int128 s128;
typedef unsigned __int128 u128;

#define WRAPPING(n)                                                                                \
    BINARY(add_##n, u##n, u##n, u##n, a + b);                                                      \
    BINARY(sub_##n, u##n, u##n, u##n, a - b);                                                      \
    BINARY(mul_##n, u##n, u##n, u##n, (a * b));                                                    \
    TERNARY(mad_##n, u##n, u##n, u##n, u##n, (a * b) + c);                                         \
    UNARY(neg_##n, u##n, u##n, -a);                                                                \
    UNARY(invert_##n, u##n, u##n, ~a);                                                             \
    TERNARY(sum_##n, u##n, u##n, u##n, u32, a + b + c);                                            \
    TERNARY(carry_##n, u32, u##n, u##n, u32, (a + b < a) | (a + b + c < a + b))

WRAPPING(32);
WRAPPING(64);

/* T is the type, U the unsigned one of its size, and W the one of twice its size. PTX leaves
 * division by zero to the machine, and a card gives all ones. */
#define TYPED(T, U, W)                                                                             \
    BINARY(mul_hi_##T, T, T, T, ((W)a * b) >> BITS(T));                                            \
    TERNARY(mad_hi_##T, T, T, T, U, (U)(((W)a * b) >> BITS(T)) + c);                               \
    BINARY(min_##T, T, T, T, MIN(a, b));                                                           \
    BINARY(max_##T, T, T, T, MAX(a, b));                                                           \
    TERNARY(sad_##T, U, T, T, U, c + (a < b ? (U)b - (U)a : (U)a - (U)b))

#define UNSIGNED(T, W)                                                                             \
    TYPED(T, T, W);                                                                                \
    BINARY(div_##T, T, T, T, b ? a / b : (T)-1);                                                   \
    BINARY(rem_##T, T, T, T, b ? a % b : (T)-1)

#define SIGNED(T, U, W)                                                                            \
    TYPED(T, U, W);                                                                                \
    BINARY(div_##T, T, T, T, b == 0 ? -1 : b == -1 ? (T)(0 - (U)a) : a / b);                       \
    BINARY(rem_##T, T, T, T, b == 0 ? -1 : b == -1 ? 0 : a % b);                                   \
    UNARY(abs_##T, T, T, a < 0 ? 0 - (U)a : (U)a)

UNSIGNED(u16, u32);
UNSIGNED(u32, u64);
UNSIGNED(u64, u128);
SIGNED(s16, u16, s32);
SIGNED(s32, u32, s64);
SIGNED(s64, u64, s128);

#define WIDENING(T, W, U)                                                                          \
    BINARY(mul_wide_##T, W, T, T, ((W)a * b));                                                     \
    TERNARY(mad_wide_##T, U, T, T, U, (U)((W)a * b) + c)

WIDENING(u16, u32, u32);
WIDENING(s16, s32, u32);
WIDENING(u32, u64, u64);
WIDENING(s32, s64, u64);

static inline s32 saturate(s64 value)
{
    return CLAMP(value, INT32_MIN, INT32_MAX);
}

BINARY(add_sat, s32, s32, s32, saturate((s64)a + b));
BINARY(sub_sat, s32, s32, s32, saturate((s64)a - b));
TERNARY(mad_hi_sat, s32, s32, s32, s32, saturate((((s64)a * b) >> 32) + c));

/* The 48 bits of the product of two values of 24. */
static inline s64 product_u24(u32 a, u32 b)
{
    return (s64)(a & 0xFFFFFF) * (b & 0xFFFFFF);
}

static inline s64 product_s24(u32 a, u32 b)
{
    return (s64)((s32)(a << 8) >> 8) * ((s32)(b << 8) >> 8);
}

#define BITS_24(T)                                                                                 \
    BINARY(mul_lo_##T, u32, u32, u32, product_##T(a, b));                                          \
    BINARY(mul_hi_##T, u32, u32, u32, product_##T(a, b) >> 16);                                    \
    TERNARY(mad_lo_##T, u32, u32, u32, u32, product_##T(a, b) + c);                                \
    TERNARY(mad_hi_##T, u32, u32, u32, u32, (product_##T(a, b) >> 16) + c)

BITS_24(u24);
BITS_24(s24);
TERNARY(mad_hi_sat_s24, s32, u32, u32, s32, saturate((s64)(s32)(product_s24(a, b) >> 16) + c));

/* Dot products of the bytes or the halves of a with the bytes of b; x and y are u or s. */
#define TERM(A, B, i, j) ((u32)(A)(a >> BITS(A) * (i)) * (u32)(B)(b >> 8 * (j)))
#define DOT(x, y)                                                                                  \
    TERNARY(dp4a_##x##y, u32, u32, u32, u32,                                                       \
            c + TERM(x##8, y##8, 0, 0) + TERM(x##8, y##8, 1, 1) + TERM(x##8, y##8, 2, 2) +         \
                TERM(x##8, y##8, 3, 3));                                                           \
    TERNARY(dp2a_lo_##x##y, u32, u32, u32, u32,                                                    \
            c + TERM(x##16, y##8, 0, 0) + TERM(x##16, y##8, 1, 1));                                \
    TERNARY(dp2a_hi_##x##y, u32, u32, u32, u32,                                                    \
            c + TERM(x##16, y##8, 0, 2) + TERM(x##16, y##8, 1, 3))

DOT(u, u);
DOT(u, s);
DOT(s, u);
DOT(s, s);

/* clang-format off */
#define WRAPPING_ROWS(name, p)                                                                     \
    {name ".s32 " name ".u32 " name ".s16 " name ".u16", &p##_32},                                 \
    {name ".s64 " name ".u64", &p##_64}
#define NARROW_ROWS(name, p)                                                                       \
    {name ".u16", &p##_u16}, {name ".s16", &p##_s16}, {name ".u32", &p##_u32}, {name ".s32", &p##_s32}
#define TYPED_ROWS(name, p) NARROW_ROWS(name, p), {name ".u64", &p##_u64}, {name ".s64", &p##_s64}
#define ROWS_24(name, p) {name ".u32", &p##_u24}, {name ".s32", &p##_s24}
#define DOT_ROWS(name, p)                                                                          \
    {name ".u32.u32", &p##_uu}, {name ".u32.s32", &p##_us},                                        \
    {name ".s32.u32", &p##_su}, {name ".s32.s32", &p##_ss}
/* clang-format on */

static const OpsRow table[] = {
    WRAPPING_ROWS("add", add),
    WRAPPING_ROWS("sub", sub),
    WRAPPING_ROWS("mul.lo", mul),
    WRAPPING_ROWS("mad.lo", mad),
    WRAPPING_ROWS("neg", neg),
    NARROW_ROWS("mul.wide", mul_wide),
    NARROW_ROWS("mad.wide", mad_wide),
    TYPED_ROWS("mul.hi", mul_hi),
    TYPED_ROWS("mad.hi", mad_hi),
    TYPED_ROWS("div", div),
    TYPED_ROWS("rem", rem),
    TYPED_ROWS("min", min),
    TYPED_ROWS("max", max),
    TYPED_ROWS("sad", sad),
    {"abs.s16", &abs_s16},
    {"abs.s32", &abs_s32},
    {"abs.s64", &abs_s64},
    {"add.sat.s32", &add_sat},
    {"sub.sat.s32", &sub_sat},
    {"mad.hi.sat.s32", &mad_hi_sat},
    ROWS_24("mul24.lo", mul_lo),
    ROWS_24("mul24.hi", mul_hi),
    ROWS_24("mad24.lo", mad_lo),
    ROWS_24("mad24.hi", mad_hi),
    {"mad24.hi.sat.s32", &mad_hi_sat_s24},
    DOT_ROWS("dp4a", dp4a),
    DOT_ROWS("dp2a.lo", dp2a_lo),
    DOT_ROWS("dp2a.hi", dp2a_hi),
    {0},
};

static const OpsPrimitive *half_of_product(OpsType type, bool is_high)
{
    if (type.bits == 64)
        return !is_high ? &mul_64 : type.kind == 's' ? &mul_hi_s64 : &mul_hi_u64;
    return !is_high ? &mul_32 : type.kind == 's' ? &mul_hi_s32 : &mul_hi_u32;
}

/* Every link of a chain is x + y + carry. A difference is x + ~y + 1, so after a subtraction the
 * flag is set when nothing was borrowed. */
static bool choose_chain(OpsRecipe *recipe, OpsMnemonic mnemonic)
{
    bool sets_carry = ops_take(&mnemonic, "cc");
    bool reads_carry = ops_starts(&mnemonic, "addc subc madc");
    OpsType type;
    if (!(sets_carry || reads_carry) || !ops_take_type(&mnemonic, &type) || type.bits < 32 ||
        type.kind == 'f')
        return false;

    bool is_wide = type.bits == 64;
    OpsValue x = ops_source(0), y = ops_source(1), carry = ops_constant(0);
    if (ops_is(&mnemonic, "sub subc")) {
        y = ops_step(recipe, is_wide ? &invert_64 : &invert_32, y);
        carry = ops_constant(1);
    } else if (ops_is(&mnemonic, "mad.lo mad.hi madc.lo madc.hi")) {
        x = ops_step(recipe, half_of_product(type, ops_take(&mnemonic, "hi")), x, y);
        y = ops_source(2);
    } else if (!ops_is(&mnemonic, "add addc")) {
        return false;
    }
    if (reads_carry)
        carry = (OpsValue){OPS_CARRY};
    if (sets_carry)
        recipe->carry = ops_step(recipe, is_wide ? &carry_64 : &carry_32, x, y, carry);
    recipe->results[0] = ops_step(recipe, is_wide ? &sum_64 : &sum_32, x, y, carry);
    return true;
}

bool ops_choose_integer(OpsRecipe *recipe, OpsMnemonic mnemonic)
{
    return ops_single_step(recipe, table, &mnemonic) || choose_chain(recipe, mnemonic);
}
