/* Drawn pages that wait to be bound into a second file, as a student's paper does for the file that
 * the group's papers are printed from. Threads may share a store. */
#pragma once

#include "document/pdf/drawn_pages.h"

typedef struct PageStore PageStore;

PageStore *page_store_new(size_t most_bytes);
void page_store_free(PageStore *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PageStore, page_store_free)

/* `source` is a text that the pages follow from. Those that do not fit are dropped. */
void page_store_put(PageStore *store, const char *source, DrawnPages *taken);

/* The caller owns them from now on; NULL when there are none. */
DrawnPages *page_store_take(PageStore *store, const char *source);
