#include "kernels/card.h"

GQuark gpu_error_quark(void)
{
    return g_quark_from_static_string("gpu-error");
}
