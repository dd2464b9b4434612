/* Why a program could not be built or started at all. The error's message is not a sentence: it is
 * a name, or what a tool said, for whoever words the code. */
#pragma once

#include <glib.h>

#define EMULATOR_ERROR (emulator_error_quark())
GQuark emulator_error_quark(void);

typedef enum {
    EMULATOR_ERROR_NO_TOOL,    /* the name of a program that is not installed */
    EMULATOR_ERROR_NO_SANDBOX, /* what bubblewrap said */
    EMULATOR_ERROR_NO_GPU,     /* the device file that cannot be opened */
    EMULATOR_ERROR_BAD_NAME,   /* a source's name that leads out of the program's folder */
    EMULATOR_ERROR_CARD,       /* the interpreter ended without a report: what it said */
} EmulatorError;
