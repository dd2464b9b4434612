#include "emulator/check/order.h"

#include <string.h>

#include "emulator/check/watch.h"

/* Blocks that started at equal intervals; in most kernels that is all of them. */
typedef struct {
    guint64 first_block;
    guint32 first_tick, ticks_each, count;
} BlockRun;

void order_init(Order *order)
{
    order->block_runs = g_array_new(false, false, sizeof(BlockRun));
}

void order_release(Order *order)
{
    g_array_unref(order->block_runs);
}

void order_reset(Order *order)
{
    order->tick = 0;
    g_array_set_size(order->block_runs, 0);
    FOR_LANES (warp, order->warps_met)
        memset(&order->warps[warp], 0, sizeof(WarpOrder));
    order->warps_met = 0;
}

static bool extend_run(BlockRun *run, guint64 block, guint32 tick)
{
    if (run->count == 1)
        run->ticks_each = tick - run->first_tick;
    if (block != run->first_block + run->count ||
        tick != run->first_tick + run->count * run->ticks_each)
        return false;
    run->count++;
    return true;
}

void order_start_block(Order *order, guint64 block)
{
    order->block = block;
    order->block_start = order->last_barrier = ++order->tick;
    GArray *runs = order->block_runs;
    if (runs->len > 0 &&
        extend_run(&g_array_index(runs, BlockRun, runs->len - 1), block, order->tick))
        return;
    BlockRun run = {.first_block = block, .first_tick = order->tick, .ticks_each = 1, .count = 1};
    g_array_append_val(runs, run);
}

guint64 order_block_at(const Order *order, guint32 tick)
{
    const BlockRun *runs = (const BlockRun *)order->block_runs->data;
    guint low = 0, high = order->block_runs->len;
    while (high - low > 1) {
        guint middle = (low + high) / 2;
        if (runs[middle].first_tick <= tick)
            low = middle;
        else
            high = middle;
    }
    const BlockRun *run = &runs[low];
    return run->first_block + MIN((tick - run->first_tick) / run->ticks_each, run->count - 1);
}

void order_pass_barrier(Order *order)
{
    order->last_barrier = ++order->tick;
}

/* Lanes that meet also pass on whatever was ordered for any of them. */
void order_meet(Order *order, guint32 warp, guint32 lanes)
{
    WarpOrder *state = &order->warps[warp];
    order->warps_met |= 1U << warp;
    order->tick++;
    if (lanes == G_MAXUINT32) {
        state->all_met = order->tick;
        return;
    }
    guint32 joined[WARP_LANES] = {0};
    FOR_LANES (lane, lanes) {
        for (int other = 0; other < WARP_LANES; other++)
            joined[other] = MAX(joined[other], state->met[lane][other]);
        joined[lane] = order->tick;
    }
    FOR_LANES (lane, lanes)
        memcpy(state->met[lane], joined, sizeof joined);
}
