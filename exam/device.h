/* What a GPU of each compute capability offers. docs/tasks.md gives the sources. */
#pragma once

#include "exam/settings/field.h"

enum { WARP_SIZE = 32 };

/* The seven limits that a paper prints, in the course's order. Shared memory is in bytes. */
typedef struct {
    gint64 sm_warps, sm_blocks;
    gint64 sm_regs, block_regs, thread_regs;
    gint64 sm_shared, block_shared;
} Limits;

/* The fields of a Limits that is a member of `Type`. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the argument names a member. */
/* clang-format off */
#define LIMITS_FIELDS(Type, limits)                                                                \
    {"sm-warps", FIELD_INTEGER, offsetof(Type, limits.sm_warps), 1, 1024},                         \
    {"sm-blocks", FIELD_INTEGER, offsetof(Type, limits.sm_blocks), 1, 1024},                       \
    {"sm-regs", FIELD_INTEGER, offsetof(Type, limits.sm_regs), 1, 1 << 24},                        \
    {"block-regs", FIELD_INTEGER, offsetof(Type, limits.block_regs), 1, 1 << 24},                  \
    {"thread-regs", FIELD_INTEGER, offsetof(Type, limits.thread_regs), 1, 1 << 16},                \
    {"sm-shared", FIELD_INTEGER, offsetof(Type, limits.sm_shared), 1, 1 << 24},                    \
    {"block-shared", FIELD_INTEGER, offsetof(Type, limits.block_shared), 1, 1 << 24}
/* clang-format on */
/* NOLINTEND(bugprone-macro-parentheses) */

/* Gives each limit that is UNSET its value in `defaults`. */
void limits_fill(Limits *limits, const Limits *defaults);

typedef struct {
    const char *name; /* "8.6" */
    Limits limits;
    int block_threads;
    int reg_unit;        /* registers are handed out in multiples of this */
    int reg_partitions;  /* the register file's parts, each of which holds whole warps */
    int shared_unit;     /* in bytes */
    int shared_reserved; /* bytes that the driver adds to each block */
    gint64 block_dimensions[3], grid_dimensions[3];
} Device;

/* By compute capability, as "5.0", "5,0" or "5". The error lists those that are known. */
const Device *device_find(const char *name, GError **error);

/* The one whose rules a real card follows: its own, or the last before it. */
const Device *device_for_card(int major, int minor);

int device_major(const Device *device);
