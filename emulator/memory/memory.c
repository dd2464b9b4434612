/* Addresses are handed out in rising order from two ranges, the device's and the host's window.
 * Each allocation has an empty gap on both sides, at least as long as itself, and the three
 * together are its territory. An address in a gap is thus "past the end" of one allocation or
 * "before the start" of the next, and never inside a neighbour as it might be on a card.
 *
 *     | gap | a | gap | gap |   b   | gap |
 *     |  a's territory |  b's territory   |
 */
#include "emulator/memory/memory.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "emulator/memory/written.h"

enum { SIZE_UNIT = 256, LEAST_GAP = 1 << 20, REMEMBERED_FREED = 4096 };

typedef struct {
    guint64 next, end;
} AddressRange;

struct Memory {
    GTree *allocations; /* the live ones and those in `freed`, by address */
    GQueue freed;       /* the oldest first */
    Allocation *last_found;
    AddressRange device, window;
    guint64 window_address;
    guint8 *window_bytes;
    guint64 used_bytes, limit_bytes, serial;
};

static guint64 whole_units(guint64 size, guint64 unit)
{
    return (size + unit - 1) / unit * unit;
}

static bool is_in_window(MemoryKind kind)
{
    return kind == MEMORY_MANAGED || kind == MEMORY_PINNED;
}

/* Even an empty allocation counts against the limit, which so bounds their number. */
static guint64 charged_bytes(guint64 size)
{
    return whole_units(MAX(size, 1), SIZE_UNIT);
}

static guint64 gap_bytes(guint64 size)
{
    return whole_units(MAX(size, 1), LEAST_GAP);
}

static guint64 territory_bytes(guint64 size)
{
    return 2 * gap_bytes(size) + whole_units(size, sysconf(_SC_PAGESIZE));
}

static int compare_addresses(const void *a, const void *b, void *data G_GNUC_UNUSED)
{
    guint64 first = ((const Allocation *)a)->address, second = ((const Allocation *)b)->address;
    return (first > second) - (first < second);
}

static void allocation_free(void *data)
{
    Allocation *allocation = data;
    if (!is_in_window(allocation->kind))
        g_free(allocation->bytes);
    g_free(allocation->written);
    g_free(allocation->name);
    g_free(allocation);
}

Memory *memory_new(guint64 limit_bytes)
{
    Memory *memory = g_new0(Memory, 1);
    memory->allocations = g_tree_new_full(compare_addresses, NULL, NULL, allocation_free);
    memory->device = (AddressRange){MEMORY_DEVICE_START, MEMORY_DEVICE_END};
    memory->limit_bytes = limit_bytes;
    return memory;
}

void memory_free(Memory *memory)
{
    if (!memory)
        return;
    g_queue_clear(&memory->freed);
    g_tree_unref(memory->allocations);
    g_free(memory);
}

void memory_set_host_window(Memory *memory, guint64 address, void *bytes, guint64 size)
{
    memory->window = (AddressRange){address, address + size};
    memory->window_address = address;
    memory->window_bytes = bytes;
}

static bool give_bytes(Memory *memory, Allocation *allocation)
{
    if (is_in_window(allocation->kind)) {
        allocation->bytes = memory->window_bytes + (allocation->address - memory->window_address);
        return true;
    }
    allocation->bytes = g_try_malloc0(MAX(allocation->size, 1));
    if (allocation->kind == MEMORY_VARIABLE || allocation->kind == MEMORY_CONSTANT)
        return allocation->bytes;
    allocation->written = g_try_malloc0(written_map_bytes(allocation->size));
    return allocation->bytes && allocation->written;
}

Allocation *memory_allocate(Memory *memory, MemoryKind kind, guint64 size)
{
    AddressRange *range = is_in_window(kind) ? &memory->window : &memory->device;
    guint64 addresses_left = range->end - range->next;
    if (size > addresses_left || territory_bytes(size) > addresses_left ||
        charged_bytes(size) > memory->limit_bytes - memory->used_bytes)
        return NULL;

    Allocation *allocation = g_new(Allocation, 1);
    *allocation =
        (Allocation){.address = range->next + gap_bytes(size), .size = size, .kind = kind};
    if (!give_bytes(memory, allocation)) {
        allocation_free(allocation);
        return NULL;
    }
    allocation->serial = ++memory->serial;
    range->next += territory_bytes(size);
    memory->used_bytes += charged_bytes(size);
    g_tree_insert(memory->allocations, allocation, allocation);
    return allocation;
}

void memory_release(Memory *memory, Allocation *allocation)
{
    g_assert(!allocation->freed);
    if (is_in_window(allocation->kind))
        madvise(allocation->bytes, allocation->size, MADV_REMOVE);
    else
        g_free(allocation->bytes);
    allocation->bytes = NULL;
    g_clear_pointer(&allocation->written, g_free);
    allocation->freed = true;
    memory->used_bytes -= charged_bytes(allocation->size);
    memory->last_found = NULL;

    g_queue_push_tail(&memory->freed, allocation);
    if (memory->freed.length > REMEMBERED_FREED)
        g_tree_remove(memory->allocations, g_queue_pop_head(&memory->freed));
}

guint64 memory_used_bytes(const Memory *memory)
{
    return memory->used_bytes;
}

guint64 memory_limit_bytes(const Memory *memory)
{
    return memory->limit_bytes;
}

static int compare_with_territory(const void *key, const void *data)
{
    const Allocation *allocation = key;
    guint64 address = *(const guint64 *)data;
    guint64 start = allocation->address - gap_bytes(allocation->size);
    return address < start ? -1 : address - start >= territory_bytes(allocation->size);
}

Allocation *memory_nearest(Memory *memory, guint64 address)
{
    return g_tree_search(memory->allocations, compare_with_territory, &address);
}

Allocation *memory_find(Memory *memory, guint64 address, guint64 size)
{
    if (memory->last_found && allocation_holds(memory->last_found, address, size))
        return memory->last_found;
    Allocation *allocation = memory_nearest(memory, address);
    if (!allocation || allocation->freed || !allocation_holds(allocation, address, size))
        return NULL;
    return memory->last_found = allocation;
}

/* Most arrays are filled from start to end, and then need no map and no checking. */
void allocation_mark_written(Allocation *allocation, guint64 offset, guint64 size)
{
    if (!allocation->written)
        return;
    if (offset <= allocation->written_prefix)
        allocation->written_prefix = MAX(allocation->written_prefix, offset + size);
    if (allocation->written_prefix == allocation->size)
        g_clear_pointer(&allocation->written, g_free);
    else
        written_mark(allocation->written, offset, size);
}

bool allocation_is_written(const Allocation *allocation, guint64 offset, guint64 size)
{
    if (!allocation->written)
        return true;
    for (guint64 at = MAX(offset, allocation->written_prefix); at < offset + size; at++)
        if (!written_get(allocation->written, at))
            return false;
    return true;
}

bool memory_read(Memory *memory, guint64 address, void *to, guint64 size)
{
    const Allocation *allocation = memory_find(memory, address, size);
    if (!allocation)
        return false;
    memmove(to, allocation->bytes + (address - allocation->address), size);
    return true;
}

bool memory_write(Memory *memory, guint64 address, const void *from, guint64 size)
{
    Allocation *allocation = memory_find(memory, address, size);
    if (!allocation)
        return false;
    memmove(allocation->bytes + (address - allocation->address), from, size);
    allocation_mark_written(allocation, address - allocation->address, size);
    return true;
}

bool memory_fill(Memory *memory, guint64 address, guint8 value, guint64 size)
{
    Allocation *allocation = memory_find(memory, address, size);
    if (!allocation)
        return false;
    memset(allocation->bytes + (address - allocation->address), value, size);
    allocation_mark_written(allocation, address - allocation->address, size);
    return true;
}

static void carry_written(Allocation *to, guint64 to_offset, const Allocation *from,
                          guint64 from_offset, guint64 size)
{
    /* The host writes to its window unseen, so nothing there can be called unset. */
    if (is_in_window(to->kind) || allocation_is_written(from, from_offset, size)) {
        allocation_mark_written(to, to_offset, size);
        return;
    }
    if (!to->written) {
        to->written = g_malloc(written_map_bytes(to->size));
        memset(to->written, 0xff, written_map_bytes(to->size));
    }
    written_copy(to->written, to_offset, from->written, from_offset, size);
    to->written_prefix = MIN(to->written_prefix, to_offset);
}

bool memory_copy(Memory *memory, guint64 to, guint64 from, guint64 size)
{
    Allocation *target = memory_find(memory, to, size);
    const Allocation *source = memory_find(memory, from, size);
    if (!target || !source)
        return false;
    guint64 to_offset = to - target->address, from_offset = from - source->address;
    memmove(target->bytes + to_offset, source->bytes + from_offset, size);
    carry_written(target, to_offset, source, from_offset, size);
    return true;
}
