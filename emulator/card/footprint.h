/* Watches one launch for what the host will feel of it: the memory that it uses, and whether it
 * would crash a card. */
#pragma once

#include "emulator/card/unfinished.h"

typedef struct Footprint Footprint;

/* Managed and pinned memory is always followed, and device memory on request. */
Footprint *footprint_new(Memory *memory, bool follows_device_memory);
void footprint_free(Footprint *footprint);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Footprint, footprint_free)

Observer footprint_observer(Footprint *footprint);

/* Of Span. Where the accesses are scattered, only the first few runs of them are given. */
GArray *footprint_spans(const Footprint *footprint);

/* WIRE_OK for an access that is only a little out of bounds, which a card lets pass. */
WireError footprint_crash(const Footprint *footprint);
