#include "emulator/check/shadow.h"

static void page_free(void *data)
{
    ShadowPage *page = data;
    for (ShadowPlane plane = 0; plane < SHADOW_PLANES; plane++)
        g_free(page->planes[plane]);
    g_free(page);
}

void shadow_init(Shadow *shadow)
{
    /* A page starts with its number, and so is its own key. */
    *shadow =
        (Shadow){.pages = g_hash_table_new_full(g_int64_hash, g_int64_equal, page_free, NULL)};
}

void shadow_release(Shadow *shadow)
{
    g_hash_table_unref(shadow->pages);
}

void shadow_forget_all(Shadow *shadow)
{
    g_hash_table_remove_all(shadow->pages);
    memset((void *)shadow->recent, 0, sizeof shadow->recent);
}

guint64 shadow_covered_bytes(const Shadow *shadow)
{
    return (guint64)g_hash_table_size(shadow->pages) * SHADOW_PAGE_BYTES;
}

ShadowPage *shadow_look_up_page(Shadow *shadow, guint64 number)
{
    ShadowPage *page = g_hash_table_lookup(shadow->pages, &number);
    if (!page) {
        page = g_new0(ShadowPage, 1);
        page->number = number;
        g_hash_table_add(shadow->pages, page);
    }
    return page;
}

PackedStamp *shadow_new_plane(void)
{
    return g_new0(PackedStamp, SHADOW_PAGE_BYTES / SHADOW_WORD_BYTES);
}
