/* The address spaces, and what lies at an address in each. */
#pragma once

#include "emulator/warp/machine.h"

/* Consecutive addresses with one thing behind them: an allocation, a shared array, a frame's
 * locals or the kernel's parameters. */
typedef struct {
    AddressSpace space;
    guint64 start; /* in the space that was asked about, which may be the generic one */
    guint64 size;  /* 0 where there is nothing */
    guint8 *bytes;
    guint64 lane_stride; /* each lane has locals of its own */
    Allocation *allocation;
    const SharedArray *array;
} Region;

/* The region that holds an address. For a stray shared address it is the array that was meant. */
Region address_region(Machine *machine, const Frame *frame, PtxSpace space, guint64 address);

static inline bool region_holds(const Region *region, guint64 address, guint64 bytes)
{
    guint64 offset = address - region->start;
    return offset <= region->size && bytes <= region->size - offset;
}

/* What is added to an address of this space to make it generic. */
guint64 address_window(PtxSpace space);

bool address_is_in_space(Machine *machine, guint64 generic, PtxSpace space);

guint64 address_of_function(guint32 index);

/* NULL if there is none there. */
const PtxFunction *address_function(const PtxModule *module, guint64 address);

/* The address that an instruction names, `base` + `offset`, in every lane. */
void address_of_operand(const Machine *machine, const Frame *frame,
                        const PtxInstruction *instruction, guint64 addresses[WARP_LANES]);

/* Fills in the machine's layout and gives the kernel's shared arrays their addresses. False if they
 * are too many or too large. The caller frees the layout's arrays. */
bool address_place_shared(Machine *machine);
