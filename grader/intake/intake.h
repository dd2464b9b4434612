/* Files into the record, each as it was received, with what was read from it. */
#pragma once

#include "exam/exam.h"
#include "formats/files/input.h"
#include "grader/intake/submission.h"

/* A file that has been read and not yet stored. It has submissions or a fault, never both. */
typedef struct {
    char *name;
    GBytes *bytes;        /* NULL when they could not be had */
    char *digest;         /* their SHA-256, in hex */
    gint64 modified;      /* Unix time; 0 when unknown */
    const char *encoding; /* that was asked for; or NULL */
    char *read_as;        /* the encoding that a text was read in; else NULL */

    GPtrArray *submissions;
    Message *fault;
    bool for_a_person; /* the fault is only that it is a PDF, a photograph or an old Word file */
    GPtrArray *warnings;
} Received;

/* It never fails, needs no exam, and threads may call it. It borrows `encoding`, or NULL. */
Received *received_read(const InputFile *file, const char *encoding);

/* Answers that came in no file, as from a web form. */
Received *received_from_answers(const char *name, Submission *taken);

void received_free(Received *received);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Received, received_free)

typedef struct {
    guint new_files, known_files;
} IntakeCounts;

/* Stores the files, folders and archives of the NULL-terminated `paths`, inside the exam's
 * transaction. A file that the record has is left as it is, unless `encoding` is new to it.
 * A file that cannot be read is stored with the reason. Paths that do not exist go to `missing`;
 * it is an error when none does. */
bool intake_paths(Exam *exam, char *const *paths, const char *encoding, IntakeCounts *counts,
                  GPtrArray *missing, GError **error);

/* For a server, which knows who is sending: stores a file as the student's work, whatever name it
 * gives, and returns the work's number. The caller makes the transaction, one thread at a time. */
gint64 intake_hand_in(Record *record, gint64 student, const Received *received, gint64 time);
