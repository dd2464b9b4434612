/* Logic, shifts, and fields of bits. */
#pragma once

#include "emulator/ops/recipe.h"

bool ops_choose_bits(OpsRecipe *recipe, OpsMnemonic mnemonic);

extern const OpsPrimitive ops_and_predicates, ops_or_predicates, ops_xor_predicates,
    ops_not_predicate;
