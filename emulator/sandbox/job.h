/* A command to run in the sandbox, with all that it may see and use. */
#pragma once

#include <stdbool.h>

#include "emulator/sandbox/bundle.h"

typedef enum {
    LIMIT_NONE,
    LIMIT_TIME,
    LIMIT_MEMORY,
    LIMIT_PROCESSES,
    LIMIT_DISK,
    LIMIT_OUTPUT,
} JobLimit;

typedef struct {
    unsigned seconds;
    unsigned processes; /* and threads */
    guint64 memory_bytes;
    guint64 disk_bytes;   /* beyond the files that it is given */
    guint64 file_bytes;   /* the size that it may give to any one file */
    guint64 output_bytes; /* of each stream */
} JobLimits;

typedef enum {
    JOB_TOOL,        /* the compiler or the card: ours, though what it reads is not */
    JOB_PROGRAM,     /* somebody else's code */
    JOB_GPU_PROGRAM, /* the same, with NVIDIA's device files */
} JobKind;

typedef struct {
    const char *path, *seen_as;
} JobMount;

typedef void (*JobEcho)(const char *data, size_t size, void *echo_data);

/* The descriptors that a command finds its `shared_fds` at, and those of the wrapping script. */
enum {
    JOB_FIRST_SHARED_FD = 3,
    JOB_SHARED_FDS = 2,
    JOB_FILES_FD = 5,
    JOB_PRODUCTS_FD = 6,
    JOB_ERRORS_FD = 7,
};

typedef struct {
    JobKind kind;
    bool no_sandbox; /* only the limits hold */
    const char *const *command;
    Bundle *files;         /* its working folder */
    const GArray *mounts;  /* of JobMount: what it can read besides the system; may be NULL */
    const int *shared_fds; /* JOB_SHARED_FDS of them, or NULL */
    GBytes *input;         /* may be NULL */
    bool inherits_input;   /* our own standard input is copied to it */
    JobEcho echo;          /* hears its standard output as it comes; may be NULL */
    void *echo_data;
    bool has_products;    /* what it leaves in out/ is wanted */
    bool reports_on_stop; /* it gets SIGTERM and some time, before it is killed */
    JobLimits limits;
} SandboxJob;

typedef struct {
    JobLimit limit; /* the one that it reached */
    int status;     /* as a shell gives it */
    GBytes *input;  /* what it was offered */
    GBytes *output, *errors;
    Bundle *products; /* "out/program" */
} JobResult;

void job_result_clear(JobResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(JobResult, job_result_clear)

/* What a job printed as a new string, with any bytes that are not UTF-8 replaced. */
char *job_text(GBytes *bytes);
