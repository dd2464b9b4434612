/* Files into the record, each as it was received, with what was read from it. */
#pragma once

#include "exam/exam.h"
#include "grader/intake/received.h"

typedef struct {
    guint new_files, known_files;
} IntakeCounts;

/* Stores the files, folders and archives of the NULL-terminated `paths`, inside the exam's
 * transaction. A file that the record has is left as it is, unless `encoding` is new to it.
 * A file that cannot be read is stored with the reason. Paths that do not exist go to `missing`;
 * it is an error when none does. */
bool intake_paths(Exam *exam, char *const *paths, const char *encoding, IntakeCounts *counts,
                  GPtrArray *missing, GError **error);

/* The same for InputFiles that were sent in place of paths. Each name is the file's path within
 * what was sent, and is never looked for on the disk. */
bool intake_sent(Exam *exam, const GArray *files, const char *encoding, IntakeCounts *counts,
                 GError **error);

/* For a server, which knows who is sending: stores a file as the student's work, whatever name it
 * gives, and returns the work's number. The caller makes the transaction, one thread at a time. */
gint64 intake_hand_in(Record *record, gint64 student, const Received *received, gint64 time);
