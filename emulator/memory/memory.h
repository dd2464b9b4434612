/* The emulated card's global and constant memory: its allocations, and which of their bytes have
 * been written. Allocations are far apart and an address is never used twice, so that a stray
 * access hits nothing and can be charged to the nearest one. A Memory belongs to one thread. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Where plain device addresses lie. Linux maps nothing there, so no host pointer is among them. */
#define MEMORY_DEVICE_START G_GUINT64_CONSTANT(0x200000000000)
#define MEMORY_DEVICE_END G_GUINT64_CONSTANT(0x500000000000)

typedef enum {
    MEMORY_DEVICE,   /* cudaMalloc */
    MEMORY_HEAP,     /* malloc in a kernel */
    MEMORY_VARIABLE, /* __device__; starts as zeros that count as written */
    MEMORY_CONSTANT, /* __constant__; likewise */
    MEMORY_MANAGED,  /* this and the next lie in the host's window, and count as written */
    MEMORY_PINNED,
} MemoryKind;

typedef struct {
    guint64 address, size;
    guint8 *bytes; /* NULL once freed */
    MemoryKind kind;
    bool freed;
    guint64 serial; /* from 1, in the order of allocation */

    /* For reports; whoever allocates may set them. */
    char *name;   /* a variable's; owned */
    guint64 site; /* the address of the host's call, which becomes a line later; or 0 */

    guint8 *written;        /* see written.h; NULL when all count as written */
    guint64 written_prefix; /* so many bytes from the start are known to be */
} Allocation;

typedef struct Memory Memory;

/* Live allocations may take `limit_bytes` in all; each takes a multiple of 256. */
Memory *memory_new(guint64 limit_bytes);
void memory_free(Memory *memory);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Memory, memory_free)

/* The range that managed and pinned allocations are cut from: `address` to the program, `bytes`
 * here. It is a sparse shared mapping that stays the caller's. Make it vast (a terabyte), since
 * its addresses too are used once; freed pages are given back. */
void memory_set_host_window(Memory *memory, guint64 address, void *bytes, guint64 size);

/* Zeroed, and aligned to 256 bytes. NULL over the limit. The pointer lasts until it is released. */
Allocation *memory_allocate(Memory *memory, MemoryKind kind, guint64 size);
void memory_release(Memory *memory, Allocation *allocation);

guint64 memory_used_bytes(const Memory *memory);
guint64 memory_limit_bytes(const Memory *memory);

/* The live allocation that holds all `size` bytes from `address`, or NULL. */
Allocation *memory_find(Memory *memory, guint64 address, guint64 size);

/* The allocation, live or freed, that holds `address` or that it has strayed from; NULL when it
 * is near none, as a host pointer is. The latest few thousand freed ones are remembered. */
Allocation *memory_nearest(Memory *memory, guint64 address);

static inline bool allocation_holds(const Allocation *allocation, guint64 address, guint64 size)
{
    guint64 offset = address - allocation->address;
    return offset <= allocation->size && size <= allocation->size - offset;
}

/* The host's operations. Each does nothing and returns false unless its ranges are within live
 * allocations. Writing and filling mark the bytes as written; a copy carries their state. */
bool memory_read(Memory *memory, guint64 address, void *to, guint64 size);
bool memory_write(Memory *memory, guint64 address, const void *from, guint64 size);
bool memory_fill(Memory *memory, guint64 address, guint8 value, guint64 size);
bool memory_copy(Memory *memory, guint64 to, guint64 from, guint64 size);

/* For whoever writes to `bytes` directly. A kernel's stores are marked by the checkers. */
void allocation_mark_written(Allocation *allocation, guint64 offset, guint64 size);
bool allocation_is_written(const Allocation *allocation, guint64 offset, guint64 size);
