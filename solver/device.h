/* A device and its limits as a task's fields give them. */
#pragma once

#include "emulator/rules/devices.h"
#include "exam/settings/field.h"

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

/* By compute capability, as "5.0", "5,0" or "5". The error lists those that are known. */
const Device *device_find(const char *name, GError **error);
