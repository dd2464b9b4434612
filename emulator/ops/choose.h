/* From an instruction's name to its recipe. */
#pragma once

#include "emulator/ops/recipe.h"

/* Fills an empty recipe, or returns false if this is no computing instruction that we have. The
 * flags tell whether the destination and the first source are wide registers. */
bool ops_choose(OpsRecipe *recipe, OpsMnemonic mnemonic, bool wide_result, bool wide_source);
