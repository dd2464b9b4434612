/* The instructions that only compute: arithmetic, logic, comparison and conversion. Each is a
 * function over the 32 lanes of a warp, chosen once when the PTX is decoded. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { OPS_LANES = 32, OPS_MAX_SOURCES = 4 };

/* Registers are kept in an array of slots, with the lanes of a register side by side. */
typedef struct {
    uint32_t words[OPS_LANES];
} OpsSlot;

typedef enum {
    OPS_PREDICATE, /* one slot, whose first word has a bit for each lane */
    OPS_NARROW,    /* one slot; above a value of 8 or 16 bits, a word may hold anything */
    OPS_WIDE,      /* two slots, read as 32 values of 64 bits */
} OpsWidth;

/* A lane of a wide register. */
typedef uint64_t __attribute__((may_alias, aligned(4))) OpsWide;

/* Computes d in all 32 lanes. No value traps, a source that the instruction does not have is not
 * read, and d may be one of the sources. */
typedef void OpsFunction(OpsSlot *d, const OpsSlot *a, const OpsSlot *b, const OpsSlot *c,
                         const OpsSlot *e);

/* Copies the lanes of the mask, and leaves the others. */
void ops_blend(OpsSlot *to, const OpsSlot *from, OpsWidth width, uint32_t mask);
