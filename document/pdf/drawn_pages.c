#include "document/pdf/drawn_pages.h"

#include "base/array.h"

static int compare_digests(const void *a, const void *b, void *data G_GNUC_UNUSED)
{
    return strcmp(a, b);
}

DrawnPages *drawn_pages_new(void)
{
    DrawnPages *pages = g_new(DrawnPages, 1);
    pages->contents = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    pages->pictures = g_tree_new_full(compare_digests, NULL, g_free, (GDestroyNotify)g_bytes_unref);
    for (Face face = 0; face < FACE_COUNT; face++)
        pages->glyphs[face] = hb_set_create();
    return pages;
}

void drawn_pages_free(DrawnPages *pages)
{
    if (!pages)
        return;
    for (Face face = 0; face < FACE_COUNT; face++)
        hb_set_destroy(pages->glyphs[face]);
    g_tree_unref(pages->pictures);
    g_ptr_array_unref(pages->contents);
    g_free(pages);
}

void drawn_pages_append(DrawnPages *pages, const DrawnPages *more)
{
    PTR_ARRAY_FOREACH (GBytes, content, more->contents)
        g_ptr_array_add(pages->contents, g_bytes_ref(content));
    for (Face face = 0; face < FACE_COUNT; face++)
        hb_set_union(pages->glyphs[face], more->glyphs[face]);
    for (GTreeNode *node = g_tree_node_first(more->pictures); node; node = g_tree_node_next(node))
        g_tree_insert(pages->pictures, g_strdup(g_tree_node_key(node)),
                      g_bytes_ref(g_tree_node_value(node)));
}

size_t drawn_pages_size(const DrawnPages *pages)
{
    size_t size = 0;
    PTR_ARRAY_FOREACH (GBytes, content, pages->contents)
        size += g_bytes_get_size(content);
    for (GTreeNode *node = g_tree_node_first(pages->pictures); node; node = g_tree_node_next(node))
        size += g_bytes_get_size(g_tree_node_value(node));
    return size;
}
