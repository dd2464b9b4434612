/* The record as a file: telling it from the files that people bring.
 *
 * SQLite guards a database with POSIX locks, and a process loses all its locks on a file when it
 * closes any descriptor of that file. Merely reading exam.db as a submission would so let a server
 * write to it in the middle of our transaction. Whatever opens a path that a user chose therefore
 * asks record_file_is_held() first. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <sys/stat.h>

typedef struct RecordFile RecordFile;

/* Declares that SQLite has the database open. `path` is absolute, as SQLite resolved it. */
RecordFile *record_file_hold(const char *path);
void record_file_release(RecordFile *file);

/* Whether a file is a database that is held, or its journal. It goes by device and inode, so it
 * sees through any name or link. */
bool record_file_is_held(const struct stat *status);

/* Whether the bytes are those of any exam's record, such as a backup. */
bool record_file_has_signature(GBytes *bytes);
