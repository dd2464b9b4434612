/* cvt, between any two of the integers, float and double. */
#pragma once

#include "emulator/ops/recipe.h"

/* The registers of cvt may be wider than its types, so it is told which of them are wide. */
bool ops_choose_convert(OpsRecipe *recipe, OpsMnemonic mnemonic, bool wide_result,
                        bool wide_source);
