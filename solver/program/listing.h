/* A program's sources, line by line. */
#pragma once

#include <glib.h>

typedef struct Listing Listing;

/* `sources` is of SourceFile, and must outlive the listing. */
Listing *listing_new(const GPtrArray *sources);
void listing_free(Listing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Listing, listing_free)

/* The file's lines without their ends, as strings; NULL when there is no such file. */
const GPtrArray *listing_lines(Listing *listing, const char *file);

/* A line, numbered from 1, without its indent and cut short if it is long; or NULL. */
char *listing_quote(Listing *listing, const char *file, guint line);

/* "a" for a line whose only allocation is cudaMalloc(&a, ...) or its like; else NULL. */
char *listing_allocated_name(Listing *listing, const char *file, guint line);
