/* Packs a folder into a ZIP archive in memory. */
#pragma once

#include <glib.h>

/* The archive holds one folder, `top`, with the files below `path`. Links and hidden names, which
 * unfinished files have, are left out. */
GBytes *zip_folder(const char *path, const char *top, GError **error);
