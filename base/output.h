/* Files going out. None is ever seen half written under its final name. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Writes a file, making its folders, and puts it in place in one step. It is not flushed to the
 * disk: outputs can be made again from the record. Safe to call from many threads. */
bool output_write(const char *path, const void *data, size_t size, GError **error);
bool output_write_bytes(const char *path, GBytes *bytes, GError **error);

/* Waits until a file or a folder is on the disk. Leaves the cause of a failure in errno. */
bool output_flush(const char *path);

/* A file whose name starts so stands in for the one without it; see base/staging.h. It takes
 * that file's permissions, and errors name that file. */
#define OUTPUT_STAGED_PREFIX ".gpuexam-new-"

/* Whether a file's name is a temporary or a staged one. */
bool output_is_unfinished(const char *name);

/* A user's text as one component of a path that Linux, Windows and macOS all take:
 * never empty, hidden or like an option, and at most 120 bytes. */
char *output_file_name(const char *text);

/* The steps of output_write, for a library that insists on writing a named file itself. */
typedef struct Output Output;

/* Makes the folders of `path` and an empty file under a temporary name beside it. */
Output *output_begin(const char *path, GError **error);
const char *output_temporary_path(const Output *output);

/* Gives the file its final name. */
bool output_commit(Output *output, GError **error);

/* Sets "cannot write <final name>: <what the errno value means>", and is false. */
bool output_fail(const Output *output, int number, GError **error);

/* Removes the file unless it was committed. */
void output_free(Output *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Output, output_free)
