/* Why a program was not built, not started, or did not reach its end, as messages. */
#pragma once

#include "base/message.h"
#include "emulator/run.h"

/* Gives an EMULATOR_ERROR its message, and leaves any other as it is. */
void stop_explain_error(GError **error);

/* Each is NULL when nothing stopped it. */
Message *stop_of_build(const Program *program);
Message *stop_of_run(const RunResult *run, const RunLimits *limits);
