#include "emulator/rules/sectors.h"

#include <string.h>

/* An insertion sort, since lanes mostly come in order. */
int sectors_list_pieces(WarpRequest request, gint64 origin, gint64 size, gint64 pieces[WARP_SIZE])
{
    int count = 0, shift = __builtin_ctzll(size);
    for (int lane = 0; lane < WARP_SIZE; lane++) {
        if (!request_has_lane(request, lane))
            continue;
        gint64 piece = (request.offsets[lane] - origin) >> shift;
        int at = count;
        while (at > 0 && pieces[at - 1] > piece)
            at--;
        if (at > 0 && pieces[at - 1] == piece)
            continue;
        if (at < count)
            memmove(pieces + at + 1, pieces + at, (count - at) * sizeof piece);
        pieces[at] = piece;
        count++;
    }
    return count;
}

int sectors_count(WarpRequest request)
{
    gint64 sectors[WARP_SIZE];
    return sectors_list_pieces(request, 0, SECTOR_BYTES, sectors);
}

int sectors_useful_bytes(WarpRequest request)
{
    gint64 elements[WARP_SIZE];
    return sectors_list_pieces(request, 0, request.bytes, elements) * request.bytes;
}
