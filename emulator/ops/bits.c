#include "emulator/ops/bits.h"

#include "emulator/ops/lanes.h"

#define ON_PREDICATES(name, count, expression)                                                     \
    SIGNATURE(name)                                                                                \
    {                                                                                              \
        d->words[0] = (expression);                                                                \
    }                                                                                              \
    PRIMITIVE(name, OPS_PREDICATE, count, OPS_PREDICATE, OPS_PREDICATE)

ON_PREDICATES(ops_and_predicates, 2, sa->words[0] & sb->words[0]);
ON_PREDICATES(ops_or_predicates, 2, sa->words[0] | sb->words[0]);
ON_PREDICATES(ops_xor_predicates, 2, sa->words[0] ^ sb->words[0]);
ON_PREDICATES(ops_not_predicate, 1, ~sa->words[0]);

static inline u64 low_bits(u32 count)
{
    return count >= 64 ? UINT64_MAX : ((u64)1 << count) - 1;
}

/* -1 for zero. */
static inline s32 highest_bit(u64 value)
{
    return value ? 63 - __builtin_clzll(value) : -1;
}

static inline s32 shift_to_top(s32 bit, s32 bits)
{
    return bit < 0 ? -1 : bits - 1 - bit;
}

static inline u64 reverse(u64 value)
{
    value = (value & 0x5555555555555555) << 1 | (value >> 1 & 0x5555555555555555);
    value = (value & 0x3333333333333333) << 2 | (value >> 2 & 0x3333333333333333);
    value = (value & 0x0F0F0F0F0F0F0F0F) << 4 | (value >> 4 & 0x0F0F0F0F0F0F0F0F);
    return __builtin_bswap64(value);
}

static inline u64 extract_unsigned(u64 value, u32 start, u32 length)
{
    return start < 64 ? value >> start & low_bits(length) : 0;
}

static inline s64 extract_signed(s64 value, u32 start, u32 length)
{
    u32 unused = 64 - MIN(length, 64);
    return length ? (s64)((u64)(value >> MIN(start, 63)) << unused) >> unused : 0;
}

static inline u64 insert(u64 field, u64 into, u32 start, u32 length)
{
    if (start >= 64)
        return into;
    u64 mask = low_bits(length) << start;
    return (into & ~mask) | (field << start & mask);
}

/* A shift by more than the size is a shift by the size. */
#define SHIFTS_RIGHT(n)                                                                            \
    BINARY(shr_u##n, u##n, u##n, u32, b < (n) ? a >> b : 0);                                       \
    BINARY(shr_s##n, s##n, s##n, u32, a >> MIN(b, (n)-1))

#define OF_SIZE(n)                                                                                 \
    SHIFTS_RIGHT(n);                                                                               \
    BINARY(shl_##n, u##n, u##n, u32, b < (n) ? a << b : 0);                                        \
    BINARY(and_##n, u##n, u##n, u##n, (a & b));                                                    \
    BINARY(or_##n, u##n, u##n, u##n, a | b);                                                       \
    BINARY(xor_##n, u##n, u##n, u##n, a ^ b);                                                      \
    UNARY(not_##n, u##n, u##n, ~a);                                                                \
    UNARY(cnot_##n, u##n, u##n, a == 0);                                                           \
    UNARY(popc_##n, u32, u##n, __builtin_popcountll(a));                                           \
    UNARY(clz_##n, u32, u##n, (n)-1 - highest_bit(a));                                             \
    UNARY(brev_##n, u##n, u##n, reverse(a) >> (64 - (n)));                                         \
    UNARY(bfind_u##n, s32, u##n, highest_bit(a));                                                  \
    UNARY(bfind_s##n, s32, s##n, highest_bit(a < 0 ? ~a : a));                                     \
    UNARY(shiftamt_u##n, s32, u##n, shift_to_top(highest_bit(a), n));                              \
    UNARY(shiftamt_s##n, s32, s##n, shift_to_top(highest_bit(a < 0 ? ~a : a), n));                 \
    TERNARY(bfe_u##n, u##n, u##n, u8, u8, extract_unsigned(a, b, c));                              \
    TERNARY(bfe_s##n, s##n, s##n, u8, u8, extract_signed(a, b, c));                                \
    QUATERNARY(bfi_##n, u##n, u##n, u##n, u8, u8, insert(a, b, c, e))

SHIFTS_RIGHT(16);
OF_SIZE(32);
OF_SIZE(64);
UNARY(cnot_16, u16, u16, a == 0);

static inline u64 join(u32 low, u32 high)
{
    return (u64)high << 32 | low;
}

TERNARY(shf_l_wrap, u32, u32, u32, u32, join(a, b) << (c & 31) >> 32);
TERNARY(shf_l_clamp, u32, u32, u32, u32, join(a, b) << MIN(c, 32) >> 32);
TERNARY(shf_r_wrap, u32, u32, u32, u32, join(a, b) >> (c & 31));
TERNARY(shf_r_clamp, u32, u32, u32, u32, join(a, b) >> MIN(c, 32));

BINARY(bmsk_wrap, u32, u32, u32, low_bits(b & 31) << (a & 31));
BINARY(bmsk_clamp, u32, u32, u32, low_bits(MIN(b, 32)) << MIN(a, 32));
BINARY(szext_wrap_u32, u32, u32, u32, extract_unsigned(a, 0, b & 31));
BINARY(szext_wrap_s32, s32, s32, u32, extract_signed(a, 0, b & 31));
BINARY(szext_clamp_u32, u32, u32, u32, extract_unsigned(a, 0, b));
BINARY(szext_clamp_s32, s32, s32, u32, extract_signed(a, 0, b));

/* Bit 4a + 2b + c of the truth table is the result for those three bits. */
static inline u32 look_up(u32 a, u32 b, u32 c, u32 truth)
{
    u32 result = 0;
    for (int row = 0; row < 8; row++)
        result |=
            -(truth >> row & 1) & (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
    return result;
}

QUATERNARY(lop3, u32, u32, u32, u32, u32, look_up(a, b, c, e));

/* Each of four hexadecimal digits picks one of eight bytes, or with its top bit that byte's sign.
 */
static u32 permute(u64 bytes, u32 digits)
{
    u32 result = 0;
    for (int i = 0; i < 4; i++, digits >>= 4) {
        u8 byte = bytes >> 8 * (digits & 7);
        result |= (u32)(digits & 8 ? (byte >> 7) * 0xFF : byte) << 8 * i;
    }
    return result;
}

/* A mode of prmt is four sets of digits, of which c picks one; the first is on the right. */
#define PERMUTE_MODE(name, sets)                                                                   \
    TERNARY(name, u32, u32, u32, u32, permute(join(a, b), (u64)(sets) >> 16 * (c & 3)))

TERNARY(prmt, u32, u32, u32, u32, permute(join(a, b), c));
PERMUTE_MODE(prmt_f4e, 0x6543543243213210);
PERMUTE_MODE(prmt_b4e, 0x0123701267015670);
PERMUTE_MODE(prmt_rc8, 0x3333222211110000);
PERMUTE_MODE(prmt_ecl, 0x3333322232113210);
PERMUTE_MODE(prmt_ecr, 0x3210221011100000);
PERMUTE_MODE(prmt_rc16, 0x3232101032321010);

/* The place of the n-th set bit, counted from `start`, and downwards if n is negative. */
static s32 find_nth_set(u32 mask, u32 start, s32 n)
{
    if (n == 0)
        return start < 32 && mask >> start & 1 ? (s32)start : -1;
    int step = n > 0 ? 1 : -1;
    for (u32 bit = start; bit < 32; bit += step) {
        if (mask >> bit & 1)
            n -= step;
        if (n == 0)
            return bit;
    }
    return -1;
}

TERNARY(fns, s32, u32, u32, s32, find_nth_set(a, b, c));

/* clang-format off */
#define SIZED_ROWS(name, p) {name ".b32", &p##_32}, {name ".b64", &p##_64}
#define LOGIC_ROWS(name, p) SIZED_ROWS(name, p), {name ".b16", &p##_32}
#define TYPED_ROWS(name, p)                                                                        \
    {name ".u32", &p##_u32}, {name ".s32", &p##_s32}, {name ".u64", &p##_u64}, {name ".s64", &p##_s64}
/* clang-format on */

static const OpsRow table[] = {
    LOGIC_ROWS("and", and),
    LOGIC_ROWS("or", or),
    LOGIC_ROWS("xor", xor),
    LOGIC_ROWS("not", not ),
    LOGIC_ROWS("shl", shl),
    {"and.pred", &ops_and_predicates},
    {"or.pred", &ops_or_predicates},
    {"xor.pred", &ops_xor_predicates},
    {"not.pred", &ops_not_predicate},
    TYPED_ROWS("shr", shr),
    {"shr.b16 shr.u16", &shr_u16},
    {"shr.s16", &shr_s16},
    {"shr.b32", &shr_u32},
    {"shr.b64", &shr_u64},
    {"cnot.b16", &cnot_16},
    SIZED_ROWS("cnot", cnot),
    SIZED_ROWS("popc", popc),
    SIZED_ROWS("clz", clz),
    SIZED_ROWS("brev", brev),
    SIZED_ROWS("bfi", bfi),
    TYPED_ROWS("bfe", bfe),
    TYPED_ROWS("bfind", bfind),
    TYPED_ROWS("bfind.shiftamt", shiftamt),
    {"shf.l.wrap.b32", &shf_l_wrap},
    {"shf.l.clamp.b32", &shf_l_clamp},
    {"shf.r.wrap.b32", &shf_r_wrap},
    {"shf.r.clamp.b32", &shf_r_clamp},
    {"bmsk.wrap.b32", &bmsk_wrap},
    {"bmsk.clamp.b32", &bmsk_clamp},
    {"szext.wrap.u32", &szext_wrap_u32},
    {"szext.wrap.s32", &szext_wrap_s32},
    {"szext.clamp.u32", &szext_clamp_u32},
    {"szext.clamp.s32", &szext_clamp_s32},
    {"lop3.b32", &lop3},
    {"prmt.b32", &prmt},
    {"prmt.b32.f4e", &prmt_f4e},
    {"prmt.b32.b4e", &prmt_b4e},
    {"prmt.b32.rc8", &prmt_rc8},
    {"prmt.b32.ecl", &prmt_ecl},
    {"prmt.b32.ecr", &prmt_ecr},
    {"prmt.b32.rc16", &prmt_rc16},
    {"fns.b32", &fns},
    {0},
};

bool ops_choose_bits(OpsRecipe *recipe, OpsMnemonic mnemonic)
{
    return ops_single_step(recipe, table, &mnemonic);
}
