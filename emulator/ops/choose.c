#include "emulator/ops/choose.h"

#include "emulator/ops/bits.h"
#include "emulator/ops/compare.h"
#include "emulator/ops/convert.h"
#include "emulator/ops/floating.h"
#include "emulator/ops/integer.h"
#include "emulator/ops/move.h"

bool ops_choose(OpsRecipe *recipe, OpsMnemonic mnemonic, bool wide_result, bool wide_source)
{
    return ops_choose_move(recipe, mnemonic) || ops_choose_integer(recipe, mnemonic) ||
           ops_choose_floating(recipe, mnemonic) || ops_choose_bits(recipe, mnemonic) ||
           ops_choose_compare(recipe, mnemonic) ||
           ops_choose_convert(recipe, mnemonic, wide_result, wide_source);
}
