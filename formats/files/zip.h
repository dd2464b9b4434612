/* The members of a ZIP archive in memory, one after another. Names need a UTF-8 LC_CTYPE. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Zip Zip;

typedef struct {
    const char *name; /* UTF-8 in NFC, with "/" between folders; lasts until the next member */
    guint64 size;     /* as declared; reading fails as soon as the member proves longer */
    gint64 modified;  /* Unix time */
    bool is_link;
} ZipMember;

bool zip_has_signature(GBytes *bytes);

/* Borrows `bytes`. */
Zip *zip_open(GBytes *bytes, GError **error);
void zip_free(Zip *zip);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Zip, zip_free)

/* Moves on, past any folders. `*member` is NULL after the last one. */
bool zip_next(Zip *zip, const ZipMember **member, GError **error);

/* The next piece of the member; `*size` is 0 after the last one. */
bool zip_read_piece(Zip *zip, const char **piece, size_t *size, GError **error);

/* The whole member. The caller has checked that its size is bearable. */
GBytes *zip_read(Zip *zip, GError **error);
