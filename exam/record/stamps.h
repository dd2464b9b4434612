/* What each output file was made from, so that only outdated ones are written again. */
#pragma once

#include "exam/record/record.h"

/* The stamps of a family of outputs, by path. */
GHashTable *record_stamps(Record *record, const char *family);
void record_set_stamp(Record *record, const char *family, const char *path, const char *stamp);
void record_remove_stamp(Record *record, const char *family, const char *path);

/* The paths of every family that start with `prefix`, in order. */
GPtrArray *record_output_paths(Record *record, const char *prefix);

/* Whether the record notes any file of a family of exam/outputs.h. */
bool record_has_outputs(Record *record, const char *family);
