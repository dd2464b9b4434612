#include "document/pdf/page_store.h"

#include "tests/support/test.h"

static DrawnPages *pages_of(const char *content, const char *picture)
{
    DrawnPages *pages = drawn_pages_new();
    g_ptr_array_add(pages->contents, g_bytes_new_static(content, strlen(content)));
    g_tree_insert(pages->pictures, g_strdup(picture), g_bytes_new_static(picture, strlen(picture)));
    return pages;
}

TEST(pages_are_kept_while_they_and_their_pictures_fit)
{
    g_autoptr(PageStore) store = page_store_new(10);
    DrawnPages *first = pages_of("1234", "56"), *last = pages_of("12", "34");
    page_store_put(store, "first", first);
    page_store_put(store, "too large", pages_of("1", "2345"));
    page_store_put(store, "last", last);

    g_autoptr(DrawnPages) taken = page_store_take(store, "last");
    ck_assert_ptr_eq(taken, last);
    ck_assert_ptr_null(page_store_take(store, "last"));
    ck_assert_ptr_null(page_store_take(store, "too large"));
    g_autoptr(DrawnPages) also = page_store_take(store, "first");
    ck_assert_ptr_eq(also, first);
}
