/* How the lecturer names one student in a command. */
#pragma once

#include "exam/students/student_index.h"

/* The one student that a word of a command means: an id, an e-mail, a paper's code, a name, a
 * surname, or "@" and the number in the record. */
const Student *student_index_find(const StudentIndex *student_index, const char *word,
                                  GError **error);

/* A word for a shell that student_index_find() takes for this student. */
char *student_index_handle(const StudentIndex *student_index, const Student *student);
