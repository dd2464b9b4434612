/* Which earlier accesses of a launch are sure to come before a thread's next one.
 *
 * Blocks run one after another, so one clock can date everything. It ticks at the start of a block,
 * at a barrier and at __syncwarp. An access from before the block's start is another block's, and
 * nothing orders it. One from before the last barrier is ordered. A later one is ordered only if it
 * is the thread's own, or a lane's of its warp with which it has met since. */
#pragma once

#include "emulator/warp/observer.h"

enum { ORDER_MAX_WARPS = 32 };

typedef enum { ORDERED, BETWEEN_LANES, BETWEEN_WARPS, BETWEEN_BLOCKS } Relation;

typedef struct {
    guint32 all_met; /* the tick of the last __syncwarp of all 32 lanes */
    /* [a][b]: what lane b did before this tick is ordered for lane a, by smaller meetings. */
    guint32 met[WARP_LANES][WARP_LANES];
} WarpOrder;

typedef struct {
    guint32 tick; /* from 1 */
    guint32 block_start, last_barrier;
    guint64 block;      /* its number in the grid */
    GArray *block_runs; /* when each block started */
    guint32 warps_met;  /* a bit for each of `warps` that is not all zeros */
    WarpOrder warps[ORDER_MAX_WARPS];
} Order;

/* `order` starts as zeros. */
void order_init(Order *order);
void order_release(Order *order);

/* Sets the clock back to 0; a block must start next. */
void order_reset(Order *order);

void order_start_block(Order *order, guint64 block);
void order_pass_barrier(Order *order);
void order_meet(Order *order, guint32 warp, guint32 lanes);

/* The number of the block that was running at a tick. */
guint64 order_block_at(const Order *order, guint32 tick);

/* Whether two threads of a warp have met since a tick; for one thread twice, whether it met any. */
static inline bool order_have_met(const Order *order, guint32 thread, guint32 other, guint32 tick)
{
    const WarpOrder *warp = &order->warps[thread / WARP_LANES];
    return tick < warp->all_met || tick < warp->met[thread % WARP_LANES][other % WARP_LANES];
}

/* How an access that `other` made at `tick` stands to what `thread` does now. */
static inline Relation order_relation(const Order *order, guint32 thread, guint32 other,
                                      guint32 tick)
{
    if (tick < order->block_start)
        return BETWEEN_BLOCKS;
    if (tick < order->last_barrier || thread == other)
        return ORDERED;
    if (thread / WARP_LANES != other / WARP_LANES)
        return BETWEEN_WARPS;
    return order_have_met(order, thread, other, tick) ? ORDERED : BETWEEN_LANES;
}
