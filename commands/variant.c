#include "commands/variant.h"

NameSum *command_variant(const VariantRequest *request, int *variant, Outcome *outcome,
                         GError **error)
{
    NameSum *sum = name_sum(request->name, error);
    if (!sum)
        return NULL;
    outcome_add_all(outcome->warnings, sum->warnings);
    *variant = name_variant(sum, request->count);
    return sum;
}
