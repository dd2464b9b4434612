/* Each student's result at the last marking, kept only to tell what the next one changes. */
#pragma once

#include "exam/record/record.h"

void record_set_last_result(Record *record, gint64 student, const json_t *result);

/* NULL when the student has never been marked. */
json_t *record_last_result(Record *record, gint64 student);

/* The same as json_print() wrote it, which is quicker to compare than to parse. */
char *record_last_result_text(Record *record, gint64 student);
