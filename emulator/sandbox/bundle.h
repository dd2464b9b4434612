/* Files by name, and the tar archive in which they go into a sandbox and come out of it. */
#pragma once

#include <glib.h>

/* Relative names to GBytes. Free it with g_hash_table_unref(). */
typedef GHashTable Bundle;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bundle, g_hash_table_unref)

Bundle *bundle_new(void);

/* Each puts the file at FOLDER/NAME, in place of any that is there. */
void bundle_add(Bundle *bundle, const char *folder, const char *name, GBytes *bytes);
void bundle_add_text(Bundle *bundle, const char *folder, const char *name, const char *text);

GBytes *bundle_pack(Bundle *bundle);

/* The regular files, as far as the archive is whole. */
Bundle *bundle_unpack(GBytes *archive);
