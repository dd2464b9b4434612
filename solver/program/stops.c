#include "solver/program/stops.h"

#include <signal.h>

#include "base/error.h"
#include "base/limits.h"

void stop_explain_error(GError **error)
{
    static const char *const keys[] = {
        [EMULATOR_ERROR_NO_TOOL] = "run.no-compiler",
        [EMULATOR_ERROR_NO_SANDBOX] = "run.no-sandbox",
        [EMULATOR_ERROR_NO_GPU] = "run.no-gpu",
        [EMULATOR_ERROR_BAD_NAME] = "run.bad-name",
        [EMULATOR_ERROR_CARD] = "run.card-failed",
    };
    if (!error || !*error || (*error)->domain != EMULATOR_ERROR)
        return;
    g_autoptr(GError) cause = g_steal_pointer(error);
    bool no_bwrap = cause->code == EMULATOR_ERROR_NO_TOOL && g_str_equal(cause->message, "bwrap");
    (void)FAIL(error, no_bwrap ? "run.no-bubblewrap" : keys[cause->code],
               ARG("detail", cause->message));
}

Message *stop_of_build(const Program *program)
{
    if (program->status == BUILD_TOO_LONG)
        return MESSAGE("run.build.too-long");
    if (program->status == BUILD_TOO_BIG)
        return MESSAGE("run.build.too-big");
    if (program->status == BUILD_ERRORS &&
        !diagnostics_have(program->diagnostics, DIAGNOSTIC_ERROR))
        return MESSAGE("run.build.failed", ARG("log", program->log));
    return NULL;
}

static const char *crash_key(int signal)
{
    switch (signal) {
    case SIGSEGV:
    case SIGBUS:
        return "run.crash.address";
    case SIGFPE:
        return "run.crash.division";
    case SIGABRT:
        return "run.crash.abort";
    default:
        return "run.crash.other";
    }
}

Message *stop_of_run(const RunResult *run, const RunLimits *limits)
{
    switch (run->end) {
    case RUN_EXITED:
        return NULL;
    case RUN_SIGNALLED:
        return MESSAGE(crash_key(run->signal), ARG("signal", run->signal));
    case RUN_OUT_OF_TIME:
        return MESSAGE("run.limit.time", ARG("seconds", limits->seconds));
    case RUN_OUT_OF_INSTRUCTIONS:
        return MESSAGE("run.limit.instructions", ARG("count", limits->instructions));
    case RUN_OUT_OF_MEMORY:
        return MESSAGE("run.limit.memory", ARG("megabytes", limits->host_bytes / MEGABYTE));
    case RUN_OUT_OF_PROCESSES:
        return MESSAGE("run.limit.processes", ARG("count", limits->processes));
    case RUN_OUT_OF_DISK:
        return MESSAGE("run.limit.disk", ARG("megabytes", limits->disk_bytes / MEGABYTE));
    case RUN_OUT_OF_OUTPUT:
        return MESSAGE("run.limit.output", ARG("megabytes", limits->output_bytes / MEGABYTE));
    }
    g_assert_not_reached();
}
