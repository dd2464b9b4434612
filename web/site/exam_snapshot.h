/* The exam as the server reads it. Threads share an Edition; when exam.ini changes or the record
 * fails, later requests get a new one, and the old one lasts until its last reader is done. */
#pragma once

#include "grader/marking/results.h"
#include "publish/practice.h"

typedef struct {
    Exam *exam;

    GMutex results_lock;
    Results *results;
    gint64 results_version;

    GMutex practice_lock;
    Practice *practice;

    GMutex upload_lock;
} Edition;

Edition *edition_open(const char *dir, GError **error);
Edition *edition_ref(Edition *edition);
void edition_unref(Edition *edition);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Edition, edition_unref)

/* A text that changes when the folder's settings are edited or its record is replaced. */
char *edition_stamp(const char *dir);

/* The student's mark and feedback, by the record as it stands. */
Doc *edition_feedback(Edition *edition, gint64 student, GError **error);

/* practice_task(), one at a time: practice needs no link, and must not take every core. */
bool edition_practice(Edition *edition, guint32 round, int number, Task **task, GError **error);
