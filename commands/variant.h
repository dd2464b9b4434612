/* The variant that a full name gives. It needs no exam. */
#pragma once

#include "commands/outcome.h"
#include "exam/students/name.h"

typedef struct {
    const char *name;
    int count; /* of variants; at least 1 */
} VariantRequest;

/* Sets `variant`, and returns the sum that it comes from, letter by letter. */
NameSum *command_variant(const VariantRequest *request, int *variant, Outcome *outcome,
                         GError **error);

/* The sum written out, and the variant that follows from it. */
Message *command_variant_working(const NameSum *sum, int count);
