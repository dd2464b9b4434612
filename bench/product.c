/* The card's work on the case matmul-256 of tests/programs/patterns.cu, with every check on. It is
 * a program of its own so that nvcc is not timed with it. It takes the file's PTX, and prints the
 * case's checksum, the number of faults and the number of loads from shared memory. */
#include "emulator/check/checks.h"

#include <stdio.h>

enum { SIDE = 256, TILE = 16, COUNT = SIDE * SIDE, BYTES = COUNT * sizeof(float) };

static guint64 filled(Memory *memory, int seed)
{
    g_autofree float *values = g_malloc(BYTES);
    for (int i = 0; i < COUNT; i++)
        values[i] = (i * 7 + i / 13 + seed) % 11;
    guint64 address = memory_allocate(memory, MEMORY_DEVICE, BYTES)->address;
    memory_write(memory, address, values, BYTES);
    return address;
}

static double checksum(Memory *memory, guint64 address)
{
    g_autofree float *values = g_malloc(BYTES);
    memory_read(memory, address, values, BYTES);
    double sum = 0;
    for (int i = 0; i < COUNT; i++)
        sum += (double)values[i] * (i % 97 + 1);
    return sum;
}

int main(int argc, char **argv)
{
    g_autofree char *text = NULL;
    gsize length;
    if (argc != 2 || !g_file_get_contents(argv[1], &text, &length, NULL))
        return 2;
    g_autoptr(PtxModule) module = ptx_module_parse(text, length, NULL);
    g_assert(module);
    g_autoptr(Memory) memory = memory_new(4 * BYTES);
    g_autoptr(LoadedModule) loaded = loaded_module_new(module, memory);
    g_autoptr(Findings) findings = findings_new();
    g_autoptr(Checks) checks = checks_new(memory, findings);

    struct {
        guint64 a, b, c;
        gint32 m, k, n;
    } parameters = {filled(memory, 1), filled(memory, 2), filled(memory, 3), SIDE, SIDE, SIDE};
    guint64 budget = G_MAXUINT64;
    Launch launch = {.kernel = ptx_module_function(module, "_Z12matmul_tilesPKfS0_Pfiii"),
                     .grid = {SIDE / TILE, SIDE / TILE, 1},
                     .block = {TILE, TILE, 1},
                     .parameters = (const guint8 *)&parameters,
                     .parameter_bytes = sizeof parameters,
                     .budget = &budget};
    launch.observers = checks_observers(checks, module, &launch.observer_count);
    launch_run(loaded, &launch);

    Counts counts = kernel_findings_total(findings->kernels->pdata[0]);
    printf("%.0f %u %" G_GUINT64_FORMAT "\n", checksum(memory, parameters.c), findings->faults->len,
           counts.traffic[TRAFFIC_SHARED_LOAD].requests);
    return 0;
}
