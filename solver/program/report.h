/* What a student is told about a run of their CUDA program: as text, as JSON and as a page. */
#pragma once

#include "document/wording.h"
#include "emulator/build/build.h"
#include "emulator/check/findings.h"

/* It borrows everything. */
typedef struct {
    const GPtrArray *sources;    /* of SourceFile */
    const Program *program;      /* for the compiler's diagnostics */
    const Findings *findings;    /* NULL when it was not run */
    int exit_status;             /* the program's own */
    const char *output, *errors; /* what it printed, in UTF-8; or NULL */
    const Message *stop;         /* why it was not built or did not reach its end; or NULL */
    const Message *gpu_verdict;  /* NULL unless it was also run on a real card */
    bool gpu_agrees;
} ProgramReport;

/* Diagnostics, faults, kernels and the verdict, but not what the program printed. */
Doc *program_report_doc(const ProgramReport *report, const Wording *wording);

/* What `run --json` prints; its messages are in `wording`. */
json_t *program_report_json(const ProgramReport *report, const Wording *wording);

/* A whole page with the annotated source; it loads nothing. */
char *program_report_html(const ProgramReport *report, const Wording *wording);

/* The same as a part of a page that has templates/theme.css and templates/desk/program.css. */
void program_report_append_html(GString *out, const ProgramReport *report, const Wording *wording);
