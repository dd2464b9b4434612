/* One load or store by a warp, as the rules of banks and sectors see it. */
#pragma once

#include <stdbool.h>

#include "emulator/rules/devices.h"

#define ALL_LANES G_MAXUINT32

typedef struct {
    const gint64 *offsets; /* in bytes, for each of WARP_SIZE lanes; multiples of `bytes` */
    guint32 lanes;         /* a bit for each lane that takes part */
    int bytes;             /* that each lane moves: a power of two */
} WarpRequest;

static inline bool request_has_lane(WarpRequest request, int lane)
{
    return request.lanes >> lane & 1;
}
