/* The container of Office's files before 2007: a small file system of chained sectors. */
#pragma once

#include <glib.h>

/* The stream of that name, in any case, at the top of the file; those of embedded objects lie
 * deeper. NULL when there is none, or the file is damaged. */
GBytes *ole_read_stream(GBytes *file, const char *name);
