/* The papers that marking a class needs. */
#pragma once

#include "grader/marking/results.h"

/* The set of the codes of the papers that now need their text and lack it, or the reverse. */
GHashTable *class_papers_outdated(const Results *results);

/* Loads into `results` the papers that it lacks, and replaces the outdated ones, after which no
 * Score on those may be used. Returns all the Papers in the record's order, borrowed. */
GPtrArray *class_papers_load(Record *record, Results *results, GError **error);
