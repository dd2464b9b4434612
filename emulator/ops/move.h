/* Copying registers, whole or in parts. */
#pragma once

#include "emulator/ops/recipe.h"

const OpsPrimitive *ops_copy(OpsWidth width);

/* Between the widths: the low word, and a word extended with zeros or with its sign. */
extern const OpsPrimitive ops_low_word, ops_extend_u32, ops_extend_s32;

/* mov and selp. */
bool ops_choose_move(OpsRecipe *recipe, OpsMnemonic mnemonic);

/* `mov.b64 d, {a, b}` and `mov.b64 {a, b}, d`, for a whole of so many bits in so many parts. */
bool ops_choose_pack(OpsRecipe *recipe, int bits, int parts);
bool ops_choose_unpack(OpsRecipe *recipe, int bits, int parts);

/* a where the predicate c holds, and b elsewhere. */
const OpsPrimitive *ops_select(OpsWidth width);
