#include "solver/program/listing.h"

#include "emulator/build/build.h"

enum { QUOTE_CHARACTERS = 160 };

/* cudaMallocHost((void **)&rows->data, ...) gives rows->data. */
#define ALLOCATION                                                                                 \
    "cuda\\w*(?:Malloc|HostAlloc)\\w*\\s*\\(\\s*(?:\\([\\w\\s*]+\\)\\s*)?"                         \
    "&\\s*(\\w(?:[\\w.\\[\\]]|->)*)\\s*,"

struct Listing {
    const GPtrArray *sources;
    GHashTable *files; /* from a name to its lines, for those that were asked for */
};

Listing *listing_new(const GPtrArray *sources)
{
    Listing *listing = g_new(Listing, 1);
    listing->sources = sources;
    listing->files =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    return listing;
}

void listing_free(Listing *listing)
{
    g_hash_table_unref(listing->files);
    g_free(listing);
}

static GPtrArray *split_lines(GBytes *bytes)
{
    gsize size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    for (gsize start = 0; start < size;) {
        const char *newline = memchr(text + start, '\n', size - start);
        gsize end = newline ? (gsize)(newline - text) : size;
        g_ptr_array_add(lines, g_strchomp(g_utf8_make_valid(text + start, (gssize)(end - start))));
        start = end + 1;
    }
    return lines;
}

const GPtrArray *listing_lines(Listing *listing, const char *file)
{
    if (!file)
        return NULL;
    GPtrArray *lines = g_hash_table_lookup(listing->files, file);
    for (guint i = 0; !lines && i < listing->sources->len; i++) {
        const SourceFile *source = listing->sources->pdata[i];
        if (g_str_equal(source->name, file)) {
            lines = split_lines(source->text);
            g_hash_table_insert(listing->files, source->name, lines);
        }
    }
    return lines;
}

char *listing_quote(Listing *listing, const char *file, guint line)
{
    const GPtrArray *lines = listing_lines(listing, file);
    if (!lines || line == 0 || line > lines->len)
        return NULL;
    const char *text = lines->pdata[line - 1];
    text += strspn(text, " \t");
    if (g_utf8_strlen(text, -1) <= QUOTE_CHARACTERS)
        return g_strdup(text);
    g_autofree char *start = g_utf8_substring(text, 0, QUOTE_CHARACTERS);
    return g_strconcat(start, "…", NULL);
}

char *listing_allocated_name(Listing *listing, const char *file, guint line)
{
    g_autofree char *text = listing_quote(listing, file, line);
    if (!text || g_str_has_suffix(text, "…"))
        return NULL;
    g_autoptr(GRegex) allocation = g_regex_new(ALLOCATION, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(allocation, text, 0, &match))
        return NULL;
    g_autofree char *name = g_match_info_fetch(match, 1);
    return g_match_info_next(match, NULL) ? NULL : g_steal_pointer(&name);
}
