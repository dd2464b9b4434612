/* Arithmetic in single and double precision. */
#pragma once

#include "emulator/ops/recipe.h"

bool ops_choose_floating(OpsRecipe *recipe, OpsMnemonic mnemonic);

/* .ftz: a subnormal float becomes the zero of its sign. */
extern const OpsPrimitive ops_flush_f32;

/* .sat: into [0, 1], and NaN to zero. */
extern const OpsPrimitive ops_saturate_f32, ops_saturate_f64;
