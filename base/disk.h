/* A file's bytes, within the limits. Errors give the cause without the file's name.
 * Every file that a user names is opened here, and an open record never is. */
#pragma once

#include <glib.h>

/* The key of the error for an exam's record. */
#define DISK_IS_RECORD "record.not-a-document"

/* A regular file, or a pipe that somebody is writing to; it never waits for a writer to come. */
GBytes *disk_read(const char *path, GError **error);

/* A regular file that is too large to read, without taking memory for it. */
GBytes *disk_map(const char *path, GError **error);
