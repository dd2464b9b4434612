#include "emulator/ops/move.h"

#include "emulator/ops/lanes.h"

UNARY(copy_32, u32, u32, a);
UNARY(copy_64, u64, u64, a);
SHARED_UNARY(ops_low_word, u32, u64, a);
SHARED_UNARY(ops_extend_u32, u64, u32, a);
SHARED_UNARY(ops_extend_s32, s64, s32, a);

SIGNATURE(copy_predicate)
{
    d->words[0] = sa->words[0];
}
static PRIMITIVE(copy_predicate, OPS_PREDICATE, 1, OPS_PREDICATE);

#define SELECT(name, T)                                                                            \
    VECTORISED SIGNATURE(name)                                                                     \
    {                                                                                              \
        u32 mask = sc->words[0];                                                                   \
        FOR_LANES {                                                                                \
            T chosen = -(T)((mask & lane_bit[lane]) != 0);                                         \
            ((T##_lane *)d)[lane] = (LANE(T, sa) & chosen) | (LANE(T, sb) & ~chosen);              \
        }                                                                                          \
    }                                                                                              \
    static PRIMITIVE(name, WIDTH(T), 3, WIDTH(T), WIDTH(T), OPS_PREDICATE)

SELECT(select_32, u32);
SELECT(select_64, u64);

const OpsPrimitive *ops_copy(OpsWidth width)
{
    return width == OPS_PREDICATE ? &copy_predicate : width == OPS_WIDE ? &copy_64 : &copy_32;
}

const OpsPrimitive *ops_select(OpsWidth width)
{
    return width == OPS_WIDE ? &select_64 : &select_32;
}

void ops_blend(OpsSlot *to, const OpsSlot *from, OpsWidth width, uint32_t mask)
{
    if (width == OPS_PREDICATE) {
        to->words[0] = (from->words[0] & mask) | (to->words[0] & ~mask);
        return;
    }
    OpsSlot predicate;
    predicate.words[0] = mask;
    ops_select(width)->function(to, from, to, &predicate, NULL);
}

bool ops_choose_move(OpsRecipe *recipe, OpsMnemonic mnemonic)
{
    static const OpsRow table[] = {
        {"mov.b16 mov.u16 mov.s16 mov.b32 mov.u32 mov.s32 mov.f32", &copy_32},
        {"mov.b64 mov.u64 mov.s64 mov.f64", &copy_64},
        {"mov.pred", &copy_predicate},
        {"selp.b16 selp.u16 selp.s16 selp.b32 selp.u32 selp.s32 selp.f32", &select_32},
        {"selp.b64 selp.u64 selp.s64 selp.f64", &select_64},
        {0},
    };
    return ops_single_step(recipe, table, &mnemonic);
}

BINARY(pack_2x8, u32, u8, u8, a | b << 8);
BINARY(pack_2x16, u32, u16, u16, a | (u32)b << 16);
BINARY(pack_2x32, u64, u32, u32, a | (u64)b << 32);
QUATERNARY(pack_4x8, u32, u8, u8, u8, u8, a | b << 8 | c << 16 | (u32)e << 24);
QUATERNARY(pack_4x16, u64, u16, u16, u16, u16, a | (u64)b << 16 | (u64)c << 32 | (u64)e << 48);
BINARY(part_of_32, u32, u32, u32, a >> (b & 31));
BINARY(part_of_64, u32, u64, u32, a >> (b & 63));

static const OpsPrimitive *find_pack(int bits, int parts)
{
    if (parts == 2)
        return bits == 64 ? &pack_2x32 : bits == 32 ? &pack_2x16 : bits == 16 ? &pack_2x8 : NULL;
    if (parts == 4)
        return bits == 64 ? &pack_4x16 : bits == 32 ? &pack_4x8 : NULL;
    return NULL;
}

bool ops_choose_pack(OpsRecipe *recipe, int bits, int parts)
{
    const OpsPrimitive *pack = find_pack(bits, parts);
    if (pack)
        recipe->results[0] =
            ops_step(recipe, pack, ops_source(0), ops_source(1), ops_source(2), ops_source(3));
    return pack;
}

bool ops_choose_unpack(OpsRecipe *recipe, int bits, int parts)
{
    if (!find_pack(bits, parts))
        return false;
    for (int i = 0; i < parts; i++)
        recipe->results[i] = ops_step(recipe, bits == 64 ? &part_of_64 : &part_of_32, ops_source(0),
                                      ops_constant(i * bits / parts));
    return true;
}
