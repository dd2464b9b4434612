#include "emulator/memory/written.h"

void written_mark(guint8 *map, guint64 offset, guint64 size)
{
    guint64 end = offset + size;
    for (; offset < end && offset % 8 != 0; offset++)
        written_put(map, offset, true);
    for (; offset < end && end % 8 != 0; end--)
        written_put(map, end - 1, true);
    memset(map + offset / 8, 0xff, (end - offset) / 8);
}

void written_copy(guint8 *to, guint64 to_offset, const guint8 *from, guint64 from_offset,
                  guint64 size)
{
    if (to_offset % 8 == 0 && from_offset % 8 == 0 && size % 8 == 0) {
        memmove(to + to_offset / 8, from + from_offset / 8, size / 8);
        return;
    }
    for (guint64 done = 0; done < size; done++) {
        guint64 at = to_offset > from_offset ? size - 1 - done : done;
        written_put(to, to_offset + at, written_get(from, from_offset + at));
    }
}
