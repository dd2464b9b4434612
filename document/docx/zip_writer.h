/* Packs a ZIP archive in memory. It holds no times or owners, so the same members give the same
 * bytes. */
#pragma once

#include <glib.h>

typedef struct ZipWriter ZipWriter;

ZipWriter *zip_writer_new(void);

/* `name` is UTF-8, with "/" between folders. */
void zip_writer_add(ZipWriter *zip, const char *name, const char *data, size_t size);

/* Frees the writer. */
GBytes *zip_writer_finish(ZipWriter *zip);
