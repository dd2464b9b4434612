/* The card, the driver and the calibration that stand behind measured evidence. */
#pragma once

#include "exam/record/record.h"
#include "kernels/gpu.h"

/* A new id, unlike any that another copy of the exam may make. */
char *gpu_run_id(void);

/* The report of what `gpu` has done so far, as `solve --json` prints it. */
json_t *gpu_run_report(const Gpu *gpu);

void gpu_run_store(Record *record, const char *id, const json_t *report);

/* Every stored report, from the first; each has its "time" too. */
json_t *gpu_run_list(Record *record);

/* Appends a report for people, with a plot of the calibration. */
void gpu_run_describe(const json_t *report, const Wording *wording, Doc *doc);

/* Appends the same plot in characters, for a terminal. */
void gpu_run_sketch(const json_t *report, const Wording *wording, Doc *doc);
