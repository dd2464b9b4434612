/* Whose work a submission is. It never guesses: all that identifies it must point to one student.
 */
#pragma once

#include "exam/students/student_index.h"
#include "grader/intake/submission.h"

typedef struct {
    const Student *student; /* NULL when a person must say */
    Message *why;           /* then why; with a student, something worth knowing, or NULL */
    GPtrArray *suggestions; /* of borrowed Students; NULL with a student */
} Match;

/* How many of the folders above a file may be named after its author. */
enum { MATCH_FOLDERS = 3 };

/* `path` is the file's, or NULL when the file holds many submissions. `submission` is NULL for a
 * file that could not be read. */
Match match_work(const StudentIndex *student_index, const Submission *submission, const char *path);

void match_clear(Match *match);
