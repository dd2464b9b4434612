/* Long work on one exam, done in the background a job at a time. It outlives the page that began
 * it. */
#pragma once

#include "commands/outcome.h"

typedef struct {
    const char *title; /* a key */
    bool (*run)(void *data, Outcome *outcome, GError **error);
    void *data;
    GDestroyNotify free_data;
} Job;

typedef struct Jobs Jobs;

Jobs *jobs_new(void);

/* Waits for those that are queued. */
void jobs_free(Jobs *jobs);

void jobs_add(Jobs *jobs, const Job *job);

typedef struct {
    const char *title; /* of the job that is running; NULL when none is */
    guint done, total; /* `total` is 0 when it cannot be counted */
} JobProgress;

JobProgress jobs_progress(Jobs *jobs);

/* Moves what the finished jobs had to tell into `outcome`. A failure is among its problems. */
void jobs_collect(Jobs *jobs, Outcome *outcome);
