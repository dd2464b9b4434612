#include "emulator/ops/recipe.h"

#include <glib.h>

OpsValue ops_add_step(OpsRecipe *recipe, const OpsPrimitive *primitive,
                      const OpsValue sources[OPS_MAX_SOURCES])
{
    g_assert(recipe->step_count < OPS_MAX_STEPS);
    OpsStep *step = &recipe->steps[recipe->step_count];
    step->primitive = primitive;
    for (int i = 0; i < primitive->source_count; i++) {
        step->sources[i] = sources[i];
        if (sources[i].kind == OPS_SOURCE) {
            recipe->sources[sources[i].number] = primitive->sources[i];
            recipe->source_count = MAX(recipe->source_count, (int)sources[i].number + 1);
        }
    }
    return (OpsValue){OPS_STEP, recipe->step_count++};
}

const OpsPrimitive *ops_find(const OpsRow *table, const OpsMnemonic *mnemonic)
{
    while (table->names && !ops_is(mnemonic, table->names))
        table++;
    return table->primitive;
}

bool ops_single_step(OpsRecipe *recipe, const OpsRow *table, const OpsMnemonic *mnemonic)
{
    const OpsPrimitive *primitive = ops_find(table, mnemonic);
    if (primitive)
        recipe->results[0] =
            ops_step(recipe, primitive, ops_source(0), ops_source(1), ops_source(2), ops_source(3));
    return primitive;
}
