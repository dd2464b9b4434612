/* Integer arithmetic, chains with a carry included. */
#pragma once

#include "emulator/ops/recipe.h"

bool ops_choose_integer(OpsRecipe *recipe, OpsMnemonic mnemonic);
