/* Bank conflicts: how many passes one request to shared memory takes. */
#pragma once

#include "emulator/rules/request.h"

enum { BANK_WORD_BYTES = 4, BANK_MOST = 32 };

int banks_on_device(const Device *device);

/* How many neighbouring threads are served together, and the same unless they read in pairs. */
int banks_group_size(WarpRequest request, int banks);
int banks_plain_group_size(gint64 bytes, int banks);

/* The different words that each bank has to give one group. */
typedef struct {
    int heights[BANK_MOST];
    gint64 words[BANK_MOST][WARP_SIZE]; /* numbered from 0 */
    int degree, worst_bank;
} BankStacks;

void banks_stack(WarpRequest request, int banks, int first_lane, int lanes, BankStacks *stacks);

typedef struct {
    int degree, passes;
    int groups;     /* that have a lane in the request: its passes if there were no conflict */
    int worst_lane; /* the first of the group that has that degree */
} Conflict;

Conflict banks_conflict(WarpRequest request, int banks);

/* The same if groups were of `lanes` threads. */
Conflict banks_conflict_in_groups(WarpRequest request, int banks, int lanes);
