/* Reads back what record_log() has kept. */
#pragma once

#include "exam/record/record.h"

typedef struct {
    gint64 time;
    Message *what;
    gint64 student;  /* whom it is about; or 0 */
    gint64 decision; /* the number of the one that it notes, while that is in force; else 0 */
} LogEntry;

/* An array of LogEntry, from the first. With a student, only those about them, about one of
 * `papers`, a JSON array of codes, or about everyone. */
GArray *log_read(Record *record, const Student *student, const json_t *papers);

/* The same as Messages, each led by its time. */
GPtrArray *log_entries(Record *record, const Student *student, const json_t *papers);

/* "2026-01-31 10:23", in the machine's time zone. */
char *log_time(gint64 unix_time);
