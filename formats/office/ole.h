/* The container of Office's files before 2007: a small file system of named streams. Only those at
 * its top are seen; the streams of embedded objects lie deeper. Names match in any case. */
#pragma once

#include <glib.h>
#include <stdbool.h>

bool ole_has_stream(GBytes *file, const char *name);

/* NULL when there is none, or the file is damaged. */
GBytes *ole_read_stream(GBytes *file, const char *name);
