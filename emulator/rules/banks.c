/* A warp's load is served a group of threads at a time. Within a group, each different word goes on
 * the stack of its bank, and a word that several threads read goes there once. The group takes as
 * many passes as its highest stack has words. The degree is the most that any group takes, and the
 * load's passes are the sum over the groups.
 *
 * With 32 banks, threads that read words 0, 2, 4 ... 62 put two words on each even bank: degree 2.
 */
#include "emulator/rules/banks.h"

#include <string.h>

int banks_on_device(const Device *device)
{
    return device_major(device) == 1 ? BANK_MOST / 2 : BANK_MOST;
}

int banks_plain_group_size(gint64 bytes, int banks)
{
    return (int)(banks * BANK_WORD_BYTES / MAX(bytes, BANK_WORD_BYTES));
}

static bool reads_in_pairs(WarpRequest request, int partner)
{
    for (int lane = 0; lane < WARP_SIZE; lane++)
        if (request_has_lane(request, lane) && request_has_lane(request, lane ^ partner) &&
            request.offsets[lane] != request.offsets[lane ^ partner])
            return false;
    return true;
}

int banks_group_size(WarpRequest request, int banks)
{
    bool merged = request.bytes > BANK_WORD_BYTES &&
                  (reads_in_pairs(request, 1) || reads_in_pairs(request, 2));
    return banks_plain_group_size(request.bytes, banks) * (merged ? 2 : 1);
}

static void stack_word(BankStacks *stacks, int bank, gint64 word)
{
    for (int i = 0; i < stacks->heights[bank]; i++)
        if (stacks->words[bank][i] == word)
            return;
    stacks->words[bank][stacks->heights[bank]] = word;
    if (++stacks->heights[bank] > stacks->degree) {
        stacks->degree = stacks->heights[bank];
        stacks->worst_bank = bank;
    }
}

void banks_stack(WarpRequest request, int banks, int first_lane, int lanes, BankStacks *stacks)
{
    memset(stacks->heights, 0, sizeof stacks->heights);
    stacks->degree = stacks->worst_bank = 0;
    for (int lane = first_lane; lane < first_lane + lanes; lane++) {
        if (!request_has_lane(request, lane))
            continue;
        gint64 offset = request.offsets[lane];
        for (gint64 word = offset / BANK_WORD_BYTES;
             word * BANK_WORD_BYTES < offset + request.bytes; word++)
            stack_word(stacks, (int)(word & (banks - 1)), word);
    }
}

Conflict banks_conflict_in_groups(WarpRequest request, int banks, int lanes)
{
    Conflict conflict = {0};
    for (int first = 0; first < WARP_SIZE; first += lanes) {
        BankStacks stacks;
        banks_stack(request, banks, first, lanes, &stacks);
        conflict.passes += stacks.degree;
        conflict.groups += stacks.degree > 0;
        if (stacks.degree > conflict.degree) {
            conflict.degree = stacks.degree;
            conflict.worst_lane = first;
        }
    }
    return conflict;
}

Conflict banks_conflict(WarpRequest request, int banks)
{
    return banks_conflict_in_groups(request, banks, banks_group_size(request, banks));
}
