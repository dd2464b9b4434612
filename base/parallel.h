/* Work spread over the cores. GPUEXAM_THREADS overrules how many there are. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef bool (*ParallelJob)(guint index, void *data, GError **error);

/* Calls `job` for each index below `count`, and starts no more once one has failed. When that takes
 * long, a terminal is shown `title` with a count; it may be NULL. */
bool parallel_for(guint count, ParallelJob job, void *data, const char *title, GError **error);

typedef void (*ParallelFinish)(guint index, void *data);

/* The same for a job of several `steps`, which end with NULL. While later jobs run, `finish` is
 * called for those that are done: one at a time, in the order of their indices, and for none from
 * the first failure on. It may be NULL. */
bool parallel_steps(guint count, const ParallelJob *steps, ParallelFinish finish, void *data,
                    const char *title, GError **error);

#define PARALLEL_STEPS(...) ((const ParallelJob[]){__VA_ARGS__, NULL})
