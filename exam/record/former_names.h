/* What students were known by before a class list corrected them: the name, and with it the id, the
 * group and the e-mail. A work that was signed with the old surname stays its author's. */
#pragma once

#include "exam/record/record.h"

/* Adds Students as they were before a correction, each with their `number`. */
void record_keep_former_names(Record *record, const GPtrArray *students);

/* A list of Students as they once were, each with today's `number` and no paper. One student may
 * stand in it several times. */
GPtrArray *record_former_names(Record *record);
