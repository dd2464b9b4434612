/* All that an appeal needs about one student, as data. It points into the Results. */
#pragma once

#include "exam/record/log.h"
#include "grader/marking/results.h"

typedef struct {
    const StudentResult *result;
    GPtrArray *works;      /* borrowed; a student's photographs are one */
    GPtrArray *counted;    /* those of them that answers are taken from */
    GPtrArray *statements; /* of Doc: each task as it was printed, task N at index N - 1 */
    GArray *log;           /* of LogEntry */
} StudentCard;

/* `student` is any word that names one in a command. */
StudentCard *command_card(Exam *exam, const Results *results, const char *student, GError **error);
void student_card_free(StudentCard *card);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StudentCard, student_card_free)

/* The whole log, as an array of LogEntry. */
GArray *command_log_entries(const char *dir, GError **error);
