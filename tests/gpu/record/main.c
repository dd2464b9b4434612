/* Prints raw readings of the card for tests/kernels/recorded/: `gpu-record banks|sectors|doors`. */
#include <stdio.h>

#include "kernels/banks.h"
#include "kernels/load.h"
#include "kernels/sectors.h"
#include "kernels/stage.h"

static void print_numbers(const uint32_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        printf("%c%u", i ? ' ' : '\t', numbers[i]);
}

static void record_bank_load(CudaDevice *device, uint32_t bytes, uint32_t stride, uint32_t sharing)
{
    ProbeLoad load = {bytes}, views[BANK_VIEWS];
    for (uint32_t lane = 0; lane < PROBE_LANES; lane++)
        load.offsets[lane] = lane / sharing * stride * bytes;
    uint32_t cycles[BANK_VIEWS];
    bank_views(&load, views);
    banks_time(device, views, BANK_VIEWS, cycles);
    printf("%u\tlane/%u*%u", bytes, sharing, stride);
    print_numbers(cycles, BANK_VIEWS);
    puts("");
}

static void record_banks(CudaDevice *device)
{
    puts("bytes\twhat\tcycles");
    for (uint32_t bytes = 1; bytes <= 16; bytes *= 2) {
        BankScale scale = banks_fit(device, bytes);
        for (BankMode mode = 0; mode < BANK_MODES; mode++) {
            printf("%u\t%s", bytes, mode == BANKS_PLAIN ? "plain" : "merged");
            print_numbers(scale.cycles[mode], PROBE_LANES + 1);
            puts("");
        }
        for (uint32_t sharing = 1; sharing <= 2; sharing++)
            for (uint32_t stride = 1; stride <= 32; stride *= stride == 1 ? 2 : 4)
                record_bank_load(device, bytes, stride, sharing);
    }
}

static void record_sectors(CudaDevice *device)
{
    const char *names[] = {"fit", "4+lane*4", "lane*96", "16+lane*16", "broadcast"};
    const ProbeLoad loads[] = {sector_fitting_load(), load_strided(4, 4, 4), load_strided(4, 0, 96),
                               load_strided(16, 16, 16), load_strided(1, 999, 0)};
    SectorScan scans[G_N_ELEMENTS(loads)];
    sectors_scan(device, loads, G_N_ELEMENTS(loads), scans);
    puts("what\tcycles");
    for (size_t i = 0; i < G_N_ELEMENTS(loads); i++) {
        printf("%s", names[i]);
        for (int sector = 0; sector < WINDOW_SECTORS; sector++)
            printf("%c%u", sector ? ' ' : '\t', scans[i].cycles[sector]);
        puts("");
    }
}

/* Runs of equal doors, as count*state/ballast_blocks/blocks/warps. The arrivals that came too late
 * are left out of the state. */
static void print_doors(Census *census)
{
    for (Door *door = census->doors; door < census->doors + MAX_SMS; door++)
        door->state &= DOOR_CLOSED;
    for (int first = 0, end = 0; first < MAX_SMS; first = end) {
        const Door *door = &census->doors[first];
        while (end < MAX_SMS && memcmp(door, &census->doors[end], sizeof *door) == 0)
            end++;
        printf("%c%d*%u/%u/%u/%u", first ? ' ' : '\t', end - first, door->state,
               door->ballast_blocks, door->blocks, door->warps);
    }
    puts("");
}

static void record_doors(CudaDevice *device)
{
    const ProbeResidency requests[] = {
        {RESOURCE_WARPS, 64, 721},
        {RESOURCE_WARPS, 24, 161},
        {RESOURCE_WARPS, 24, 800},
        {RESOURCE_WARPS, 32, 32},
        {RESOURCE_BLOCKS, 32},
        {RESOURCE_BLOCKS, 16},
        {RESOURCE_REGISTERS, 65536, 320, 37},
        {RESOURCE_REGISTERS, 65536, 256, 30},
        {RESOURCE_REGISTERS, 32768, 128, 40},
        {RESOURCE_SHARED, 32768, .shared_bytes = 4608},
        {RESOURCE_SHARED, 16384, .shared_bytes = 256},
    };
    puts("resource\tsm_amount\tthreads\tregs\tshared_bytes\tabandoned\twitness\tdoors");
    Stage stage = stage_open(device);
    for (const ProbeResidency *request = requests; request < requests + G_N_ELEMENTS(requests);
         request++) {
        Trial trial;
        Census census;
        if (!trial_plan(&device->card, request, &trial) ||
            stage_run(&stage, &trial, 0, &census) != LAUNCH_RAN)
            continue;
        printf("%d\t%u\t%u\t%u\t%u\t%u\t%u", request->resource, request->sm_amount,
               request->threads, request->regs, request->shared_bytes, census.abandoned,
               census.witness);
        print_doors(&census);
    }
    stage_close(&stage);
}

int main(int argc, char **argv)
{
    const char *what = argc == 2 ? argv[1] : "";
    void (*record)(CudaDevice *) = g_str_equal(what, "banks")     ? record_banks
                                   : g_str_equal(what, "sectors") ? record_sectors
                                   : g_str_equal(what, "doors")   ? record_doors
                                                                  : NULL;
    if (!record) {
        fputs("usage: gpu-record banks|sectors|doors\n", stderr);
        return 2;
    }
    g_autoptr(GError) error = NULL;
    CudaDevice *device = device_open(&error);
    if (device) {
        record(device);
        error = g_steal_pointer(&device->failure);
        device_close(device);
    }
    if (error)
        fprintf(stderr, "%s\n", error->message);
    return error ? 1 : 0;
}
