/* Which bytes of some memory have been written: a bit for each. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <string.h>

/* With room to read a whole word at the last byte's bit. */
static inline gsize written_map_bytes(guint64 memory_bytes)
{
    return memory_bytes / 8 + sizeof(guint32);
}

static inline bool written_get(const guint8 *map, guint64 offset)
{
    return map[offset / 8] >> offset % 8 & 1;
}

static inline void written_put(guint8 *map, guint64 offset, bool written)
{
    map[offset / 8] = (map[offset / 8] & ~(1U << offset % 8)) | written << offset % 8;
}

/* An element is up to 32 bytes, a power of two, at a multiple of its size. */
static inline bool written_any_of_element(const guint8 *map, guint64 offset, guint32 bytes)
{
    guint32 bits;
    memcpy(&bits, map + offset / 8, sizeof bits);
    return (GUINT32_FROM_LE(bits) >> offset % 8 & G_MAXUINT32 >> (32 - bytes)) != 0;
}

static inline void written_mark_element(guint8 *map, guint64 offset, guint32 bytes)
{
    if (bytes <= 8)
        map[offset / 8] |= ((1U << bytes) - 1) << offset % 8;
    else
        memset(map + offset / 8, 0xff, bytes / 8);
}

void written_mark(guint8 *map, guint64 offset, guint64 size);

/* The ranges may overlap. */
void written_copy(guint8 *to, guint64 to_offset, const guint8 *from, guint64 from_offset,
                  guint64 size);
