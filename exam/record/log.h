/* Reads back what record_log() has kept. */
#pragma once

#include "exam/record/record.h"

/* Messages, each led by its time. With a student, only those about them, about one of `papers`,
 * a JSON array of codes, or about everyone. */
GPtrArray *log_entries(Record *record, const Student *student, const json_t *papers);

/* "2026-01-31 10:23", in the machine's time zone. */
char *log_time(gint64 unix_time);
