/* A private temporary folder that goes, with all in it, when it is freed. */
#pragma once

#include <glib.h>

typedef struct {
    char *path;
} Scratch;

Scratch *scratch_new(GError **error);
void scratch_free(Scratch *scratch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scratch, scratch_free)

/* Removes any file, or a folder with all in it. It follows no link. */
void scratch_remove_tree(const char *path);
