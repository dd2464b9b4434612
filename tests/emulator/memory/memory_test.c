#include "emulator/memory/memory.h"

#include <sys/mman.h>

#include "tests/support/test.h"

TEST(an_overrun_is_charged_to_its_own_allocation)
{
    g_autoptr(Memory) memory = memory_new(1 << 24);
    Allocation *a = memory_allocate(memory, MEMORY_DEVICE, 400);
    Allocation *b = memory_allocate(memory, MEMORY_DEVICE, 3 << 20);
    ck_assert_uint_eq(b->address % 256, 0);
    ck_assert_ptr_eq(memory_find(memory, a->address + 396, 4), a);
    ck_assert_ptr_null(memory_find(memory, a->address + 397, 4));
    ck_assert_ptr_null(memory_find(memory, a->address + 4, G_MAXUINT64));
    ck_assert_ptr_eq(memory_nearest(memory, a->address + 100000), a);
    ck_assert_ptr_eq(memory_nearest(memory, b->address - 4), b);
    ck_assert_ptr_eq(memory_nearest(memory, b->address + 2 * b->size - 1), b);
    ck_assert_ptr_null(memory_nearest(memory, (guintptr)&a));
}

TEST(a_freed_allocation_is_remembered_and_its_address_is_not_used_again)
{
    g_autoptr(Memory) memory = memory_new(1024);
    Allocation *first = memory_allocate(memory, MEMORY_DEVICE, 1024);
    guint64 address = first->address;
    ck_assert_ptr_eq(memory_find(memory, address, 4), first);
    memory_release(memory, first);
    ck_assert_uint_ne(memory_allocate(memory, MEMORY_DEVICE, 1024)->address, address);
    ck_assert(!memory_fill(memory, address, 0, 4));
    ck_assert(memory_nearest(memory, address)->freed);
}

TEST(the_total_is_capped)
{
    g_autoptr(Memory) memory = memory_new(1024);
    ck_assert_ptr_null(memory_allocate(memory, MEMORY_DEVICE, 1025));
    ck_assert_ptr_null(memory_allocate(memory, MEMORY_DEVICE, G_MAXUINT64));
    ck_assert_ptr_nonnull(memory_allocate(memory, MEMORY_DEVICE, 700));
    ck_assert_ptr_nonnull(memory_allocate(memory, MEMORY_HEAP, 0));
    ck_assert_ptr_null(memory_allocate(memory, MEMORY_HEAP, 0));
    ck_assert_uint_eq(memory_used_bytes(memory), 1024);
}

TEST(managed_memory_is_the_hosts_window_and_counts_as_written)
{
    enum { WINDOW_BYTES = 16 << 20, WINDOW_ADDRESS = 1 << 30 };
    guint8 *window =
        mmap(NULL, WINDOW_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    g_autoptr(Memory) memory = memory_new(4096);
    memory_set_host_window(memory, WINDOW_ADDRESS, window, WINDOW_BYTES);
    Allocation *managed = memory_allocate(memory, MEMORY_MANAGED, 4096);
    ck_assert(allocation_is_written(managed, 0, 4096));
    ck_assert(memory_fill(memory, managed->address + 5, 7, 1));
    ck_assert_int_eq(window[managed->address - WINDOW_ADDRESS + 5], 7);
    ck_assert_ptr_null(memory_allocate(memory, MEMORY_DEVICE, 1));
}

/* Random fills and copies, overlapping ones too, against a plain array of flags. */
TEST_ROWS(fills_and_copies_carry_what_is_written, 50)
{
    enum { SIZE = 67 };
    g_autoptr(GRand) random = g_rand_new_with_seed(row);
    g_autoptr(Memory) memory = memory_new(1024);
    Allocation *arrays[] = {memory_allocate(memory, MEMORY_DEVICE, SIZE),
                            memory_allocate(memory, MEMORY_DEVICE, SIZE)};
    bool written[2][SIZE] = {0};
    int unit = row % 2 ? 8 : 1;
    for (int step = 0; step < 30; step++) {
        int to = g_rand_boolean(random), from = g_rand_boolean(random);
        int size = g_rand_int_range(random, 0, SIZE + 1) / unit * unit;
        int at = g_rand_int_range(random, 0, SIZE - size + 1) / unit * unit;
        int source = g_rand_int_range(random, 0, SIZE - size + 1) / unit * unit;
        if (to == 0 && step % 3 == 0) {
            ck_assert(memory_fill(memory, arrays[to]->address + at, 1, size));
            memset(written[to] + at, true, size);
        } else {
            memory_copy(memory, arrays[to]->address + at, arrays[from]->address + source, size);
            memmove(written[to] + at, written[from] + source, size);
        }
        for (int i = 0; i < SIZE; i++)
            if (allocation_is_written(arrays[to], i, 1) != written[to][i] ||
                arrays[to]->bytes[i] != written[to][i])
                ck_abort_msg("byte %d after step %d", i, step);
    }
}
