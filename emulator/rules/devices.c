#include "emulator/rules/devices.h"

#include <math.h>

/* The greatest dimensions of a block and of a grid. */
/* clang-format off */
#define LAUNCH_1X {512, 512, 64}, {65535, 65535, 1}
#define LAUNCH_2X {1024, 1024, 64}, {65535, 65535, 65535}
#define LAUNCH_3X {1024, 1024, 64}, {G_MAXINT32, 65535, 65535}
/* clang-format on */

static const Device devices[] = {
    {"1.3", {32, 8, 16384, 16384, 124, 16384, 16384}, 512, 512, 2, 512, 0, LAUNCH_1X},
    {"2.0", {48, 8, 32768, 32768, 63, 49152, 49152}, 1024, 64, 2, 128, 0, LAUNCH_2X},
    {"3.5", {64, 16, 65536, 65536, 255, 49152, 49152}, 1024, 256, 4, 256, 0, LAUNCH_3X},
    {"5.0", {64, 32, 65536, 65536, 255, 65536, 49152}, 1024, 256, 4, 256, 0, LAUNCH_3X},
    {"6.0", {64, 32, 65536, 65536, 255, 65536, 49152}, 1024, 256, 2, 256, 0, LAUNCH_3X},
    {"6.1", {64, 32, 65536, 65536, 255, 98304, 49152}, 1024, 256, 4, 256, 0, LAUNCH_3X},
    {"7.0", {64, 32, 65536, 65536, 255, 98304, 49152}, 1024, 256, 4, 256, 0, LAUNCH_3X},
    {"7.5", {32, 16, 65536, 65536, 255, 65536, 49152}, 1024, 256, 4, 256, 0, LAUNCH_3X},
    {"8.0", {64, 32, 65536, 65536, 255, 167936, 49152}, 1024, 256, 4, 128, 1024, LAUNCH_3X},
    {"8.6", {48, 16, 65536, 65536, 255, 102400, 49152}, 1024, 256, 4, 128, 1024, LAUNCH_3X},
    {"8.9", {48, 24, 65536, 65536, 255, 102400, 49152}, 1024, 256, 4, 128, 1024, LAUNCH_3X},
    {"9.0", {64, 32, 65536, 65536, 255, 233472, 49152}, 1024, 256, 4, 128, 1024, LAUNCH_3X},
    {"10.0", {64, 32, 65536, 65536, 255, 233472, 49152}, 1024, 256, 4, 128, 1024, LAUNCH_3X},
    {"12.0", {48, 24, 65536, 65536, 255, 102400, 49152}, 1024, 256, 4, 128, 1024, LAUNCH_3X},
};

const Device *devices_known(gsize *count)
{
    *count = G_N_ELEMENTS(devices);
    return devices;
}

double device_capability(const Device *device)
{
    return g_ascii_strtod(device->name, NULL);
}

const Device *device_for_card(int major, int minor)
{
    const Device *device = &devices[G_N_ELEMENTS(devices) - 1];
    while (device > devices && lround(device_capability(device) * 10) > major * 10 + minor)
        device--;
    return device;
}

int device_major(const Device *device)
{
    return (int)g_ascii_strtoll(device->name, NULL, 10);
}
