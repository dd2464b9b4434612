#include "emulator/check/unset.h"

#include "emulator/memory/written.h"

struct UnsetChecker {
    Watch *watch;
    guint8 *shared_written;
    /* The block has written this much of its shared memory from the start, gaps between arrays
     * aside. Once that is all of it, nothing needs checking until the next block. */
    guint32 shared_prefix;
};

UnsetChecker *unset_new(Watch *watch)
{
    UnsetChecker *checker = g_new0(UnsetChecker, 1);
    checker->watch = watch;
    return checker;
}

void unset_free(UnsetChecker *checker)
{
    g_free(checker->shared_written);
    g_free(checker);
}

static void on_launch_begin(void *data, const Launch *launch G_GNUC_UNUSED,
                            const SharedLayout *shared)
{
    UnsetChecker *checker = data;
    checker->shared_written = g_realloc(checker->shared_written, written_map_bytes(shared->bytes));
}

static void on_block_begin(void *data, Dim3 block G_GNUC_UNUSED)
{
    UnsetChecker *checker = data;
    const SharedLayout *shared = checker->watch->shared;
    memset(checker->shared_written, 0, written_map_bytes(shared->bytes));
    for (guint i = 1; i < shared->count; i++) {
        guint32 gap = shared->arrays[i - 1].offset + shared->arrays[i - 1].bytes;
        written_mark(checker->shared_written, gap, shared->arrays[i].offset - gap);
    }
    checker->shared_prefix = 0;
}

static void on_barrier(void *data, const BarrierRelease *barrier G_GNUC_UNUSED)
{
    UnsetChecker *checker = data;
    guint32 prefix = checker->shared_prefix, end = checker->watch->shared->bytes;
    while (prefix + 8 <= end && checker->shared_written[prefix / 8] == 0xff)
        prefix = prefix / 8 * 8 + 8;
    while (prefix < end && written_get(checker->shared_written, prefix))
        prefix++;
    checker->shared_prefix = prefix;
}

static bool uses_old_value(const WarpAccess *access)
{
    if (access->kind == ACCESS_ATOMIC)
        return access->instruction->mode != PTX_ATOMIC_EXCH;
    return access->kind == ACCESS_LOAD;
}

/* Applies the access of `lanes` to a map that starts at `start`; returns those that read unset. */
static guint32 apply(guint8 *map, guint64 start, const WarpAccess *access, guint32 lanes)
{
    const guint64 *addresses = access->addresses;
    guint32 unset = 0, bytes = access->bytes;
    if (uses_old_value(access))
        FOR_LANES (lane, lanes)
            unset |= (guint32)!written_any_of_element(map, addresses[lane] - start, bytes) << lane;
    if (access->kind != ACCESS_LOAD)
        FOR_LANES (lane, lanes)
            written_mark_element(map, addresses[lane] - start, bytes);
    return unset;
}

static guint32 apply_to_allocation(Allocation *allocation, const WarpAccess *access, guint32 lanes)
{
    return allocation->written ? apply(allocation->written, allocation->address, access, lanes) : 0;
}

static guint32 apply_to_global(Memory *memory, const WarpAccess *access)
{
    if (access->allocation)
        return apply_to_allocation(access->allocation, access, access->valid);
    guint32 unset = 0;
    FOR_LANES (lane, access->valid)
        unset |= apply_to_allocation(memory_find(memory, access->addresses[lane], access->bytes),
                                     access, 1U << lane);
    return unset;
}

static void report(Watch *watch, const WarpAccess *access, guint32 lane)
{
    const char *key = access->space == SPACE_SHARED ? "unset-shared" : "unset-global";
    Fault fault = watch_fault(watch, FAULT_UNINITIALISED, key, access->instruction,
                              access->warp * WARP_LANES + lane);
    fault.array = watch_accessed_array(watch, access, lane);
    watch_report_access(watch, &fault, access->kind, access->space);
}

static void on_access(void *data, const WarpAccess *access)
{
    UnsetChecker *checker = data;
    guint32 unset = 0;
    if (access->space != SPACE_SHARED)
        unset = apply_to_global(checker->watch->memory, access);
    else if (checker->shared_prefix < checker->watch->shared->bytes)
        unset = apply(checker->shared_written, 0, access, access->valid);
    if (unset)
        report(checker->watch, access, __builtin_ctz(unset));
}

Observer unset_observer(UnsetChecker *checker)
{
    return (Observer){.data = checker,
                      .launch_begin = on_launch_begin,
                      .block_begin = on_block_begin,
                      .access = on_access,
                      .barrier = on_barrier};
}
