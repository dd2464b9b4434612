/* Builds a CUDA program with nvcc, in the sandbox. A Program does not change once it is built, so
 * threads may run it at the same time (emulator/run.h). */
#pragma once

#include <jansson.h>
#include <stdbool.h>

#include "emulator/error.h"

typedef struct {
    char *name;   /* relative, with `/`: as messages and faults will show it */
    GBytes *text; /* UTF-8 */
    bool is_unit; /* it is compiled; the others can only be included */
} SourceFile;

SourceFile *source_file_new(const char *name, GBytes *text, bool is_unit);
void source_file_free(SourceFile *file);

typedef struct {
    const GPtrArray *sources; /* of SourceFile: all that the compiler can see */
    bool for_gpu;             /* also link it with the real runtime */
    bool no_sandbox;          /* for the program's runs too */
    unsigned seconds;         /* 0 for the usual limit */
} BuildRequest;

typedef enum {
    BUILD_DONE,
    BUILD_ERRORS,      /* see the diagnostics */
    BUILD_UNSUPPORTED, /* it needs what the emulator lacks; see the diagnostics */
    BUILD_TOO_LONG,    /* the compiler ran out of time */
    BUILD_TOO_BIG,     /* or of memory, disk or output */
} BuildStatus;

typedef enum { DIAGNOSTIC_WARNING, DIAGNOSTIC_ERROR, DIAGNOSTIC_UNSUPPORTED } DiagnosticKind;

typedef struct {
    DiagnosticKind kind;
    char *file; /* a SourceFile's name; NULL when the compiler named none of them */
    int line;   /* 0 when unknown */
    char *text; /* the compiler's words; for DIAGNOSTIC_UNSUPPORTED, the missing name */
} Diagnostic;

typedef struct Binaries Binaries;

typedef struct {
    BuildStatus status;
    GPtrArray *diagnostics; /* of Diagnostic */
    char *log;              /* all that the compiler said, as UTF-8 */
    Binaries *binaries;     /* NULL unless BUILD_DONE */
} Program;

/* A source that does not compile is a Program with another status. NULL and an error mean that the
 * machine is at fault: no compiler, no sandbox. */
Program *program_build(const BuildRequest *request, GError **error);
void program_free(Program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_free)
