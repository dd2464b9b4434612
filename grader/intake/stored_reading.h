/* What the record holds as read from each file, and when a new reading may take its place. */
#pragma once

#include "exam/record/record.h"
#include "grader/intake/received.h"

/* For a file that is new to the record. Returns the number of its last work. */
gint64 stored_reading_add(Record *record, gint64 file, const Received *received);

/* The file's works keep their numbers, which decisions refer to. The earlier reading stays, with a
 * warning that says why, when the new one is a failure or would move a decision to another work.
 * Returns whether it was replaced. */
bool stored_reading_replace(Record *record, gint64 file, const Received *received);

/* Gives today's reader the files that an older one read, each in the encoding that it had. Returns
 * the set of those whose reading was replaced, by a pointer to the file's id; or NULL when there
 * was nothing to read again. */
GHashTable *stored_readings_refresh(Record *record);
