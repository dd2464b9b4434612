/* How to compute one instruction. The common ones are a single step. Modifiers add steps, so that
 * there need not be a function for each of their combinations: add.ftz.sat.f32 is
 *
 *     saturate(flush(add(flush(source 0), flush(source 1))))
 *
 * The decoder turns each step into one instruction of the interpreter. */
#pragma once

#include "emulator/ops/mnemonic.h"
#include "emulator/ops/ops.h"

#include <stddef.h>

/* A function, with the widths of what it writes and reads. */
typedef struct {
    OpsFunction *function;
    OpsWidth result;
    int source_count;
    OpsWidth sources[OPS_MAX_SOURCES];
} OpsPrimitive;

typedef enum {
    OPS_NO_VALUE,
    OPS_SOURCE,   /* the instruction's source with that number */
    OPS_CONSTANT, /* the number itself */
    OPS_STEP,     /* the result of the step with that number */
    OPS_CARRY,    /* the thread's carry flag: narrow, 0 or 1 */
} OpsValueKind;

typedef struct {
    OpsValueKind kind;
    uint64_t number;
} OpsValue;

typedef struct {
    const OpsPrimitive *primitive;
    OpsValue sources[OPS_MAX_SOURCES];
} OpsStep;

enum { OPS_MAX_STEPS = 12, OPS_MAX_RESULTS = 4 };

typedef struct {
    OpsStep steps[OPS_MAX_STEPS];
    int step_count;
    OpsWidth sources[OPS_MAX_SOURCES];
    int source_count;
    OpsValue results[OPS_MAX_RESULTS]; /* steps; the second is for q in `setp p|q` */
    OpsValue carry;                    /* a step, if the instruction sets the flag */
} OpsRecipe;

static inline OpsValue ops_source(int number)
{
    return (OpsValue){OPS_SOURCE, number};
}

static inline OpsValue ops_constant(uint64_t bits)
{
    return (OpsValue){OPS_CONSTANT, bits};
}

/* Adds a step, and returns its result. */
OpsValue ops_add_step(OpsRecipe *recipe, const OpsPrimitive *primitive,
                      const OpsValue sources[OPS_MAX_SOURCES]);
#define ops_step(recipe, primitive, ...)                                                           \
    ops_add_step(recipe, primitive, (const OpsValue[OPS_MAX_SOURCES]){__VA_ARGS__})

/* A row of a table of instructions. The table ends with an empty row. */
typedef struct {
    const char *names; /* parted by spaces */
    const OpsPrimitive *primitive;
} OpsRow;

const OpsPrimitive *ops_find(const OpsRow *table, const OpsMnemonic *mnemonic);

/* Makes the recipe one step over the instruction's sources, if the table has the instruction. */
bool ops_single_step(OpsRecipe *recipe, const OpsRow *table, const OpsMnemonic *mnemonic);
