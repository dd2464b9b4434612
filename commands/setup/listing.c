#include "commands/setup/listing.h"

#include "base/array.h"

static void listing_clear(void *data)
{
    SourceListing *listing = data;
    g_free(listing->name);
    g_free(listing->title);
    message_free(listing->fault);
}

GArray *source_listings(const char *dir, char *const *names, Language language,
                        SourceDescriber *describe)
{
    GArray *listings = ARRAY_NEW(SourceListing, listing_clear);
    for (; *names; names++) {
        SourceListing listing = describe(dir, *names, language);
        g_array_append_val(listings, listing);
    }
    return listings;
}
