/* Runs every registered test, or those of the files whose path holds the first argument.
 *
 * There is a worker for each core. All walk the same list of rows, and a counter in shared memory
 * gives each row to the first worker that is free. With CK_FORK=no, for a debugger, everything
 * runs in one process. */
#include <ftw.h>
#include <locale.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "emulator/card_process.h"
#include "tests/support/test.h"

enum { TIMEOUT_SECONDS = 300 };

typedef struct {
    const TTest *test;
    int row;
} TestRow;

typedef struct {
    atomic_uint taken;
    atomic_uint passed;
} TestProgress;

/* The linker marks the ends of the section that TEST fills. */
extern const TestEntry *const first_entry[] __asm__("__start_test_entries");
extern const TestEntry *const end_of_entries[] __asm__("__stop_test_entries");

static int remove_one(const char *path, const struct stat *status G_GNUC_UNUSED,
                      int type G_GNUC_UNUSED, struct FTW *walk G_GNUC_UNUSED)
{
    return remove(path);
}

static GArray *collect(const char *filter)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(TestRow));
    for (const TestEntry *const *entry = first_entry; entry < end_of_entries; entry++)
        for (TestRow row = {&(*entry)->test}; row.row < (*entry)->rows; row.row++)
            if (strstr(row.test->file, filter))
                g_array_append_val(rows, row);
    return rows;
}

/* Prints nothing unless the row fails. */
static bool passes(const TestRow *row)
{
    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    tcase_add_loop_test(tests, row->test, row->row, row->row + 1);
    Suite *suite = suite_create(row->test->file);
    suite_add_tcase(suite, tests);

    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_SILENT);
    bool passed = srunner_ntests_run(runner) == 1 && srunner_ntests_failed(runner) == 0;
    if (!passed)
        srunner_print(runner, CK_NORMAL);
    fflush(stdout);
    srunner_free(runner);
    return passed;
}

static void work(const GArray *rows, TestProgress *progress)
{
    for (guint next = progress->taken++; next < rows->len; next = progress->taken++)
        progress->passed += passes(&g_array_index(rows, TestRow, next));
}

static void work_on_every_core(const GArray *rows, TestProgress *progress)
{
    for (guint core = 0; core < g_get_num_processors(); core++) {
        if (fork() == 0) {
            work(rows, progress);
            _exit(0);
        }
    }
    while (wait(NULL) > 0)
        continue;
}

/* Passes are counted, not failures, so that the row of a worker that died has failed. */
static guint count_passes(const GArray *rows)
{
    TestProgress *progress =
        mmap(NULL, sizeof *progress, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    g_assert(progress != MAP_FAILED);
    if (g_strcmp0(g_getenv("CK_FORK"), "no") == 0)
        work(rows, progress);
    else
        work_on_every_core(rows, progress);
    return progress->passed;
}

static bool run(const GArray *rows)
{
    if (test_open_hardware) {
        g_autofree char *missing = test_open_hardware();
        if (missing) {
            printf("0 passed, 0 failed, %u skipped: %s\n", rows->len, missing);
            return true;
        }
        /* A GPU is slow to open and does not survive a fork. */
        g_setenv("CK_FORK", "no", TRUE);
    }
    guint passed = count_passes(rows);
    printf("%u passed, %u failed, 0 skipped\n", passed, rows->len - passed);
    return passed == rows->len;
}

int main(int argc, char **argv)
{
    if (card_process_is_asked_for(argv))
        return card_process_main(argv);
    setlocale(LC_CTYPE, "C.UTF-8");
    g_autofree char *scratch = g_dir_make_tmp("gpuexam-test-XXXXXX", NULL);
    g_assert(scratch);
    g_setenv("TEST_SCRATCH", scratch, TRUE);

    g_autoptr(GArray) rows = collect(argc > 1 ? argv[1] : "");
    bool passed = run(rows) && rows->len > 0;

    nftw(scratch, remove_one, 16, FTW_DEPTH | FTW_PHYS);
    return passed ? 0 : 1;
}
