#include "emulator/error.h"

GQuark emulator_error_quark(void)
{
    return g_quark_from_static_string("emulator-error");
}
