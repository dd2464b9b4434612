#include "formats/office/ole.h"

#include <gsf/gsf.h>
#include <pthread.h>

#include "base/limits.h"

/* From Microsoft's [MS-CFB]: offsets in the header, and sizes. */
enum { SECTOR_SHIFT_AT = 30, DIRECTORY_AT = 48, NEXT_LIST_AT = 68, FIRST_LIST_AT = 76 };
enum { FIRST_LIST_LINKS = 109, LINK_BYTES = 4, ENTRY_BYTES = 128 };
#define LAST_SECTOR 0xFFFFFFFAU

/* Past the end of the file, it is a number that ends a chain. */
static guint64 number_at(GBytes *file, guint64 offset)
{
    const guint8 *at = g_bytes_get_region(file, LINK_BYTES, offset, 1);
    return at ? GSF_LE_GET_GUINT32(at) : G_MAXUINT32;
}

/* libgsf reads the directory by recursion and in quadratic time, so a huge one would stall or crash
 * the program. It is a chain of sectors. A table gives each sector's successor, and the table's own
 * sectors are listed in the header and then in further lists. */
static bool has_modest_directory(GBytes *file)
{
    guint16 shift = (guint16)number_at(file, SECTOR_SHIFT_AT);
    if (shift != 9 && shift != 12)
        return false;
    guint64 bytes = 1U << shift, links = bytes / LINK_BYTES, sector = number_at(file, DIRECTORY_AT);
    for (guint64 entries = 0; sector <= LAST_SECTOR; entries += bytes / ENTRY_BYTES) {
        if (entries >= LIMIT_OLE_ENTRIES || sector * bytes > g_bytes_get_size(file))
            return false;
        guint64 index = sector / links, list = FIRST_LIST_AT, next = NEXT_LIST_AT;
        for (guint64 listed = FIRST_LIST_LINKS; index >= listed; listed = links - 1) {
            index -= listed;
            list = (number_at(file, next) + 1) * bytes;
            next = list + bytes - LINK_BYTES;
        }
        guint64 table = (number_at(file, list + index * LINK_BYTES) + 1) * bytes;
        sector = number_at(file, table + sector % links * LINK_BYTES);
    }
    return true;
}

static void drop_message(const char *domain G_GNUC_UNUSED, GLogLevelFlags level G_GNUC_UNUSED,
                         const char *message G_GNUC_UNUSED, void *data G_GNUC_UNUSED)
{
}

/* libgsf also logs a file's damage, in words that are of no use to a lecturer. */
static void set_up_library(void)
{
    gsf_init();
    g_log_set_handler(NULL, G_LOG_LEVEL_WARNING, drop_message, NULL); /* some have no domain */
    g_log_set_handler("libgsf", G_LOG_LEVEL_MASK, drop_message, NULL);
    g_log_set_handler("libgsf:msole", G_LOG_LEVEL_MASK, drop_message, NULL);
}

/* A GsfInput, or NULL. */
static GObject *open_stream(GBytes *file, const char *name)
{
    static pthread_once_t set_up = PTHREAD_ONCE_INIT;
    pthread_once(&set_up, set_up_library);
    if (!has_modest_directory(file))
        return NULL;

    g_autoptr(GObject) input = (GObject *)gsf_input_memory_new(
        g_bytes_get_data(file, NULL), (gsf_off_t)g_bytes_get_size(file), FALSE);
    g_autoptr(GObject) root = (GObject *)gsf_infile_msole_new(GSF_INPUT(input), NULL);
    int count = root ? gsf_infile_num_children(GSF_INFILE(root)) : 0;
    for (int i = 0; i < count; i++) {
        const char *each = gsf_infile_name_by_index(GSF_INFILE(root), i);
        if (each && g_ascii_strcasecmp(each, name) == 0)
            return (GObject *)gsf_infile_child_by_index(GSF_INFILE(root), i);
    }
    return NULL;
}

bool ole_has_stream(GBytes *file, const char *name)
{
    g_autoptr(GObject) stream = open_stream(file, name);
    return stream != NULL;
}

GBytes *ole_read_stream(GBytes *file, const char *name)
{
    g_autoptr(GObject) stream = open_stream(file, name);
    size_t size = stream ? gsf_input_size(GSF_INPUT(stream)) : 0;
    if (size == 0 || size > g_bytes_get_size(file))
        return NULL;
    g_autofree guint8 *data = g_malloc(size);
    if (!gsf_input_read(GSF_INPUT(stream), size, data))
        return NULL;
    return g_bytes_new_take(g_steal_pointer(&data), size);
}
