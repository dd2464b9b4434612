/* Plays a launch to the checkers with no interpreter: a test lists the warps' requests. */
#pragma once

#include "emulator/check/checks.h"

enum { SCRIPT_LINES = 8, SCRIPT_SHARED_BYTES = 8192 };

typedef struct {
    Memory *memory;
    Allocation *array;
    Findings *findings;
    Checks *checks;
    const Observer *observers;
    guint observer_count, blocks_begun;
    PtxLocation locations[SCRIPT_LINES];
    PtxInstruction code[SCRIPT_LINES]; /* one on each line */
    PtxModule module;
    Launch launch;
    guint8 shared[SCRIPT_SHARED_BYTES];
} Script;

typedef enum {
    STEP_END,
    STEP_READ,
    STEP_WRITE,
    STEP_ADD,
    STEP_CAS,
    STEP_BARRIER,
    STEP_SYNCWARP,
    STEP_FENCE,
    STEP_NEXT_BLOCK
} StepKind;

/* Lane N uses element `first + N * stride`, and writes `value`, or its thread's number plus 1. */
typedef struct {
    StepKind kind;
    guint32 line, warp;
    int first, stride;
    guint32 lanes; /* all, if 0 */
    guint32 bytes; /* 4, if 0 */
    guint8 value;
} Step;

/* With a global array of that size, and the first block of a launch begun. */
Script *script_new(guint64 array_bytes);
void script_free(Script *script);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Script, script_free)

void script_begin_launch(Script *script);
void script_play(Script *script, AddressSpace space, Step step);
void script_end_launch(Script *script);

#define SCRIPT_TELL(script, event, ...)                                                            \
    for (guint each = 0; each < (script)->observer_count; each++)                                  \
        if ((script)->observers[each].event)                                                       \
    (script)->observers[each].event((script)->observers[each].data, __VA_ARGS__)

/* The faults of a type, as "KEY LINE", and for a race "KEY LINE OTHER-LINE BETWEEN", with "; ". */
char *script_faults(const Script *script, FaultType type);
