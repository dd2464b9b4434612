/* What practice has shown, on an exported page or on the site: the traits of those tasks
 * (generator/traits.h), kept in the record. A retake also keeps those of the theory questions
 * that earlier sittings asked. */
#pragma once

#include "exam/record/record.h"

/* A new set. It is empty when `record` is NULL. */
GHashTable *shown_load(Record *record);
GHashTable *shown_load_asked(Record *record);

/* Writes nothing when the record has them all. */
void shown_add(Record *record, GHashTable *traits);

/* Tells a retake what was shown and asked up to the sitting before it. */
bool shown_follow(Record *retake, Record *earlier, GError **error);

/* Warns of each task in which the retake asks a theory question again, and of each student who
 * gets one of their own earlier paper. */
bool shown_warn_repeats(Record *retake, Record *earlier, GPtrArray *warnings, GError **error);
