/* Every row of the reference tables, against the analytic solver. */
#include "solver/device.h"
#include "tests/solver/solved.h"

static gint64 integer_of(const Problem *problem, const char *name)
{
    return problem_value(problem, kind_result(problem->kind, name))->number.numerator;
}

static void check_row(const char *kind, const char *flags, const char *name, const char *expected)
{
    g_autoptr(Problem) problem = solved(kind_find(kind, NULL), flags);
    ck_assert_msg(integer_of(problem, name) == g_ascii_strtoll(expected, NULL, 10),
                  "%s %s: %s is %d, not %s", kind, flags, name, (int)integer_of(problem, name),
                  expected);
}

TEST(resident_blocks_are_those_of_nvidias_calculator)
{
    g_autoptr(GPtrArray) rows = test_read_tsv("tests/reference/occupancy.tsv");
    ck_assert_uint_eq(rows->len, 480);
    for (guint i = 0; i < rows->len; i++) {
        char **cell = rows->pdata[i];
        g_autofree char *flags =
            g_strdup_printf("--model hardware --device %s --threads %s --regs %s --shared %s",
                            cell[0], cell[1], cell[2], cell[3]);
        check_row("occupancy", flags, "blocks", cell[4]);
    }
}

TEST_ROWS(loads_are_what_the_hardware_counted, 2)
{
    g_autoptr(GPtrArray) rows =
        test_read_tsv(row ? "tests/reference/sectors.tsv" : "tests/reference/banks.tsv");
    ck_assert_uint_eq(rows->len, 230);
    for (guint i = 0; i < rows->len; i++) {
        char **cell = rows->pdata[i];
        g_autofree char *flags = g_strdup_printf("--bytes %s --offsets '%s'", cell[0], cell[2]);
        check_row(row ? "coalescing" : "banks", flags, row ? "transactions" : "passes", cell[1]);
    }
}

TEST(devices_are_as_nvidia_describes_them)
{
    g_autoptr(GPtrArray) rows = test_read_tsv("tests/reference/devices.tsv");
    ck_assert_uint_eq(rows->len, 12);
    for (guint i = 0; i < rows->len; i++) {
        char **cell = rows->pdata[i];
        const Device *device = device_find(cell[0], NULL);
        const Limits *limits = &device->limits;
        const gint64 ours[] = {
            limits->sm_warps,       limits->sm_blocks,     limits->sm_regs,
            limits->block_regs,     limits->thread_regs,   limits->sm_shared,
            limits->block_shared,   device->block_threads, device->reg_unit,
            device->reg_partitions, device->shared_unit,   device->shared_reserved};
        for (size_t column = 0; column < G_N_ELEMENTS(ours); column++)
            ck_assert_int_eq(ours[column], g_ascii_strtoll(cell[column + 1], NULL, 10));
    }
}
