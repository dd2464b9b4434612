/* The half of solver/residency.h that asks the card. It never counts blocks itself. */
#include "solver/residency.h"

static gint64 paper_amount(const LaunchNeeds *launch, Resource resource)
{
    const Limits *limits = &launch->limits;
    return (gint64[]){limits->sm_warps, limits->sm_blocks, limits->sm_regs,
                      limits->sm_shared}[resource];
}

static gint64 card_amount(const GpuCard *card, Resource resource)
{
    return (gint64[]){card->sm_warps, card->sm_blocks, card->sm_regs,
                      card->sm_shared_bytes}[resource];
}

/* Ballast cannot change the card's unit of allocation, so the block is padded to the paper's. */
static gint64 padded_shared_bytes(const LaunchNeeds *launch)
{
    return round_up(launch->shared_bytes + launch->device->shared_reserved,
                    launch->device->shared_unit);
}

void residency_probe(const LaunchNeeds *launch, const GpuCard *card, GArray *probes)
{
    for (Resource resource = 0; resource < RESOURCE_COUNT; resource++) {
        ProbeResidency *probe = &probe_add(probes, PROBE_RESIDENCY)->residency;
        probe->resource = resource;
        probe->sm_amount = MIN(paper_amount(launch, resource), card_amount(card, resource));
        /* What a resource does not depend on stays 0, so that equal probes are run once. */
        if (resource == RESOURCE_WARPS || resource == RESOURCE_REGISTERS)
            probe->threads = launch->threads;
        if (resource == RESOURCE_REGISTERS)
            probe->regs = launch->regs;
        if (resource == RESOURCE_SHARED)
            probe->shared_bytes = padded_shared_bytes(launch);
    }
}

/* Ballast shrinks a multiprocessor; it does not move the limits of a block. */
static const char *why_unlike(const LaunchNeeds *launch, const GpuCard *card)
{
    const Limits *limits = &launch->limits;
    gint64 generous_regs = round_up(launch->threads, 4 * WARP_SIZE) * round_up(launch->regs, 8);
    bool over_regs = limits->block_regs != card->block_regs &&
                     generous_regs > MIN(limits->block_regs, card->block_regs);
    if (launch->threads > launch->device->block_threads || launch->regs > limits->thread_regs ||
        launch->shared_bytes > limits->block_shared || over_regs)
        return "gpu.reason.block-limit";
    if (padded_shared_bytes(launch) > card->block_shared_bytes + card->reserved_shared_bytes)
        return "gpu.reason.too-big";
    return launch->regs > 0 && residency_regs_by_block(launch->device) ? "gpu.reason.other-rules"
                                                                       : NULL;
}

/* Whether the paper's GPU may hold more than the card showed: it has more of the resource, or
 * hands it out in smaller pieces. */
static bool is_roomier(const LaunchNeeds *launch, const GpuCard *card, Resource resource)
{
    const Device *paper = launch->device, *real = device_for_card(card->major, card->minor);
    return paper_amount(launch, resource) > card_amount(card, resource) ||
           (resource == RESOURCE_REGISTERS &&
            (paper->reg_unit != real->reg_unit || paper->reg_partitions != real->reg_partitions)) ||
           (resource == RESOURCE_SHARED && padded_shared_bytes(launch) % real->shared_unit != 0);
}

static bool is_unused(const LaunchNeeds *launch, Resource resource)
{
    return (resource == RESOURCE_REGISTERS && launch->regs == 0) ||
           (resource == RESOURCE_SHARED && padded_shared_bytes(launch) == 0);
}

static Message *list_readings(const gint64 blocks[RESOURCE_COUNT], guint32 bounds)
{
    char texts[RESOURCE_COUNT][32];
    for (Resource resource = 0; resource < RESOURCE_COUNT; resource++)
        g_snprintf(texts[resource], sizeof texts[resource],
                   blocks[resource] == UNLIMITED ? "%s∞" : "%s%d",
                   bounds >> resource & 1 ? "≥" : "", (int)blocks[resource]);
    return MESSAGE(
        "gpu.residency", ARG("warps", texts[RESOURCE_WARPS]), ARG("blocks", texts[RESOURCE_BLOCKS]),
        ARG("registers", texts[RESOURCE_REGISTERS]), ARG("shared", texts[RESOURCE_SHARED]));
}

bool residency_read(const LaunchNeeds *launch, const GpuCard *card, const Probe *probes,
                    ResidencyReading *reading, Message **note)
{
    const char *unlike = why_unlike(launch, card);
    if (unlike) {
        *note = MESSAGE(unlike);
        return false;
    }

    Residency seen = {0};
    guint32 bounds = 0;
    for (Resource resource = 0; resource < RESOURCE_COUNT; resource++) {
        const ProbeReading *one = &probes[resource].reading;
        seen.allowed[resource] = is_unused(launch, resource) ? UNLIMITED : one->residency.blocks;
        if (is_unused(launch, resource))
            continue;
        if (one->outcome != PROBE_EXACT && one->outcome != PROBE_AT_LEAST) {
            *note = observe_reason(one->outcome);
            return false;
        }
        if (one->outcome == PROBE_AT_LEAST || is_roomier(launch, card, resource))
            bounds |= 1U << resource;
    }
    residency_settle(&seen);
    *reading = (ResidencyReading){probes[RESOURCE_WARPS].reading.residency.warps, seen.blocks,
                                  seen.limiters & ~bounds, seen.limiters & bounds};

    g_autoptr(Message) readings = list_readings(seen.allowed, bounds);
    *note = reading->limiters ? g_steal_pointer(&readings)
                              : MESSAGE("gpu.reason.only-bounds", ARG("readings", readings));
    return reading->limiters != 0;
}
