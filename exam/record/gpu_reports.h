/* The report of each run on a GPU, by the id that evidence in the keys refers to. */
#pragma once

#include "exam/record/record.h"

void record_add_gpu_report(Record *record, const char *id, const json_t *report);
bool record_has_gpu_report(Record *record, const char *id);

/* Every stored report, from the first; each has its "time" too. */
json_t *record_gpu_reports(Record *record);

/* Adds the reports of `copy` that `record` lacks. Returns how many `copy` has in all. */
guint record_take_gpu_reports(Record *record, Record *copy);
