#include "exam/device.h"

#include <math.h>

#include "exam/settings/parse.h"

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

static void fill(gint64 *limit, gint64 value)
{
    if (*limit == UNSET)
        *limit = value;
}

void limits_fill(Limits *limits, const Limits *defaults)
{
    fill(&limits->sm_warps, defaults->sm_warps);
    fill(&limits->sm_blocks, defaults->sm_blocks);
    fill(&limits->sm_regs, defaults->sm_regs);
    fill(&limits->block_regs, defaults->block_regs);
    fill(&limits->thread_regs, defaults->thread_regs);
    fill(&limits->sm_shared, defaults->sm_shared);
    fill(&limits->block_shared, defaults->block_shared);
}

static double capability(const Device *device)
{
    return g_ascii_strtod(device->name, NULL);
}

const Device *device_find(const char *name, GError **error)
{
    const char *known[G_N_ELEMENTS(devices) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(devices); i++) {
        if (g_str_equal(name, devices[i].name))
            return &devices[i];
        known[i] = devices[i].name;
    }

    double asked;
    if (parse_real(name, &asked))
        for (size_t i = 0; i < G_N_ELEMENTS(devices); i++)
            if (capability(&devices[i]) == asked)
                return &devices[i];
    parse_fail_unknown("field.unknown-device", name, known, error);
    return NULL;
}

const Device *device_for_card(int major, int minor)
{
    const Device *device = &devices[G_N_ELEMENTS(devices) - 1];
    while (device > devices && lround(capability(device) * 10) > major * 10 + minor)
        device--;
    return device;
}

int device_major(const Device *device)
{
    return (int)g_ascii_strtoll(device->name, NULL, 10);
}
