#include "document/pdf/page_store.h"

struct PageStore {
    GMutex lock;
    GHashTable *by_source;
    size_t room_bytes;
};

PageStore *page_store_new(size_t most_bytes)
{
    PageStore *store = g_new0(PageStore, 1);
    g_mutex_init(&store->lock);
    store->by_source =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)drawn_pages_free);
    store->room_bytes = most_bytes;
    return store;
}

void page_store_free(PageStore *store)
{
    g_hash_table_unref(store->by_source);
    g_mutex_clear(&store->lock);
    g_free(store);
}

void page_store_put(PageStore *store, const char *source, DrawnPages *taken)
{
    g_autoptr(DrawnPages) pages = taken;
    size_t size = drawn_pages_size(pages);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&store->lock);
    if (size > store->room_bytes)
        return;
    store->room_bytes -= size;
    g_hash_table_insert(store->by_source, g_strdup(source), g_steal_pointer(&pages));
}

DrawnPages *page_store_take(PageStore *store, const char *source)
{
    g_autofree void *key = NULL;
    void *pages = NULL;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&store->lock);
    g_hash_table_steal_extended(store->by_source, source, &key, &pages);
    return pages;
}
