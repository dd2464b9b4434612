/* The layout is that of Microsoft's [MS-CFB]. */
#include "formats/spreadsheet/ole.h"

#include <stdbool.h>

#define END_OF_CHAIN 0xFFFFFFFEU
#define WHOLE_CHAIN G_MAXSIZE

/* Offsets in the header and in an entry of the directory. */
enum {
    HEADER_SECTOR_SHIFT = 30,
    HEADER_TABLE_SECTORS = 44,
    HEADER_DIRECTORY = 48,
    HEADER_MINI_TABLE = 60,
    HEADER_NEXT_LIST = 68,
    HEADER_FIRST_LIST = 76,
    HEADER_BYTES = 512,
};
enum {
    ENTRY_LEFT = 68,
    ENTRY_RIGHT = 72,
    ENTRY_CHILD = 76,
    ENTRY_START = 116,
    ENTRY_SIZE = 120,
    ENTRY_BYTES = 128,
};
enum { LINK_BYTES = 4, MINI_SECTOR_BYTES = 64, MINI_STREAM_LIMIT_BYTES = 4096 };

/* Equal sectors, and the table that gives for each the next one of its chain. */
typedef struct {
    const guint8 *data;
    size_t size, sector_bytes;
    const GByteArray *table;
} Volume;

static guint32 number_at(const guint8 *at)
{
    return at[0] | at[1] << 8 | at[2] << 16 | (guint32)at[3] << 24;
}

/* NULL unless the volume holds the sector's first `count` bytes. */
static const guint8 *sector_at(const Volume *volume, guint32 sector, size_t count)
{
    guint64 start = (guint64)sector * volume->sector_bytes;
    return start + count <= volume->size ? volume->data + start : NULL;
}

/* A chain that runs in a circle outgrows its volume. */
static GByteArray *read_chain(const Volume *volume, guint32 sector, size_t size)
{
    g_autoptr(GByteArray) chain = g_byte_array_new();
    while (size == WHOLE_CHAIN ? sector != END_OF_CHAIN : chain->len < size) {
        size_t count = MIN(volume->sector_bytes, size - chain->len);
        const guint8 *data = sector_at(volume, sector, count);
        if (!data || sector >= volume->table->len / LINK_BYTES || chain->len >= volume->size)
            return NULL;
        g_byte_array_append(chain, data, count);
        sector = number_at(volume->table->data + (size_t)sector * LINK_BYTES);
    }
    return g_steal_pointer(&chain);
}

/* The table's own sectors are listed in the header, and then in sectors that end with a link. */
static bool read_table(const guint8 *header, const Volume *volume, GByteArray *table)
{
    size_t needed = volume->size / volume->sector_bytes * LINK_BYTES / volume->sector_bytes + 1;
    size_t count = MIN(number_at(header + HEADER_TABLE_SECTORS), needed);
    const guint8 *listed = header + HEADER_FIRST_LIST, *end = header + HEADER_BYTES;
    const guint8 *next_list = header + HEADER_NEXT_LIST;
    for (size_t i = 0; i < count; i++, listed += LINK_BYTES) {
        if (listed == end) {
            listed = sector_at(volume, number_at(next_list), volume->sector_bytes);
            if (!listed)
                return false;
            next_list = end = listed + volume->sector_bytes - LINK_BYTES;
        }
        const guint8 *part = sector_at(volume, number_at(listed), volume->sector_bytes);
        if (!part)
            return false;
        g_byte_array_append(table, part, volume->sector_bytes);
    }
    return true;
}

static bool has_name(const guint8 *entry, const char *name)
{
    for (size_t i = 0; i <= strlen(name); i++)
        if (g_ascii_tolower(entry[2 * i]) != g_ascii_tolower(name[i]) || entry[2 * i + 1])
            return false;
    return true;
}

/* The root's children form a search tree, which not every program keeps in order. */
static const guint8 *find_entry(const GByteArray *directory, const char *name)
{
    guint count = directory->len / ENTRY_BYTES;
    g_autoptr(GPtrArray) links = g_ptr_array_new();
    if (count > 0)
        g_ptr_array_add(links, directory->data + ENTRY_CHILD);
    for (guint i = 0; i < links->len && i <= 2 * count; i++) {
        size_t index = number_at(links->pdata[i]);
        if (index >= count)
            continue;
        guint8 *entry = directory->data + index * ENTRY_BYTES;
        if (has_name(entry, name))
            return entry;
        g_ptr_array_add(links, entry + ENTRY_LEFT);
        g_ptr_array_add(links, entry + ENTRY_RIGHT);
    }
    return NULL;
}

static GByteArray *read_entry(const Volume *volume, const guint8 *entry)
{
    return read_chain(volume, number_at(entry + ENTRY_START), number_at(entry + ENTRY_SIZE));
}

/* Small streams share a volume of their own, which is the root's stream. */
static GByteArray *read_small_entry(const Volume *volume, const guint8 *header, const guint8 *root,
                                    const guint8 *entry)
{
    g_autoptr(GByteArray) data = read_entry(volume, root);
    g_autoptr(GByteArray) table =
        read_chain(volume, number_at(header + HEADER_MINI_TABLE), WHOLE_CHAIN);
    if (!data || !table)
        return NULL;
    return read_entry(&(Volume){data->data, data->len, MINI_SECTOR_BYTES, table}, entry);
}

GBytes *ole_read_stream(GBytes *file, const char *name)
{
    size_t size;
    const guint8 *header = g_bytes_get_data(file, &size);
    int shift = size >= HEADER_BYTES ? header[HEADER_SECTOR_SHIFT] : 0;
    if ((shift != 9 && shift != 12) || size < 1U << shift)
        return NULL;

    g_autoptr(GByteArray) table = g_byte_array_new();
    Volume volume = {header + (1U << shift), size - (1U << shift), 1U << shift, table};
    if (!read_table(header, &volume, table))
        return NULL;
    g_autoptr(GByteArray) directory =
        read_chain(&volume, number_at(header + HEADER_DIRECTORY), WHOLE_CHAIN);
    const guint8 *entry = directory ? find_entry(directory, name) : NULL;
    if (!entry)
        return NULL;

    GByteArray *stream = number_at(entry + ENTRY_SIZE) < MINI_STREAM_LIMIT_BYTES
                             ? read_small_entry(&volume, header, directory->data, entry)
                             : read_entry(&volume, entry);
    return stream ? g_byte_array_free_to_bytes(stream) : NULL;
}
