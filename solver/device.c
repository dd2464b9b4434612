#include "solver/device.h"

#include "exam/settings/parse.h"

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

const Device *device_find(const char *name, GError **error)
{
    gsize count;
    const Device *devices = devices_known(&count);
    g_autofree const char **known = g_new0(const char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        if (g_str_equal(name, devices[i].name))
            return &devices[i];
        known[i] = devices[i].name;
    }

    double asked;
    if (parse_real(name, &asked))
        for (size_t i = 0; i < count; i++)
            if (device_capability(&devices[i]) == asked)
                return &devices[i];
    parse_fail_unknown("field.unknown-device", name, known, error);
    return NULL;
}
