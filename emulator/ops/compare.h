/* setp, set, slct and testp. */
#pragma once

#include "emulator/ops/recipe.h"

bool ops_choose_compare(OpsRecipe *recipe, OpsMnemonic mnemonic);
