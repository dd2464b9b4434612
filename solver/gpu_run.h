/* The card, the driver and the calibration that stand behind measured evidence. */
#pragma once

#include "exam/record/record.h"
#include "kernels/gpu.h"

/* A new id, unlike any that another copy of the exam may make. */
char *gpu_run_id(void);

/* The report of what `gpu` has done so far, as `solve --json` prints it. */
json_t *gpu_run_report(const Gpu *gpu);

/* Appends a report for people, with a plot of the calibration. */
void gpu_run_describe(const json_t *report, const Wording *wording, Doc *doc);

/* Appends the same plot in characters, for a terminal. */
void gpu_run_sketch(const json_t *report, const Wording *wording, Doc *doc);
