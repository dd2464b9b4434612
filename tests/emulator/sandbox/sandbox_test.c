#include "emulator/sandbox/sandbox.h"

#include "tests/support/test.h"

enum { THREADS = 8 };

static const JobLimits limits = {.seconds = 120,
                                 .processes = 8,
                                 .memory_bytes = 64 << 20,
                                 .disk_bytes = 1 << 20,
                                 .file_bytes = 1 << 20,
                                 .output_bytes = 4 << 20};

/* Returns what `cat name -` prints, given the word as both. */
static void *echo_twice(void *word)
{
    g_autoptr(Bundle) files = bundle_new();
    bundle_add_text(files, "", "name", word);
    g_autoptr(GBytes) input = g_bytes_new(word, strlen(word));
    SandboxJob job = {.kind = JOB_PROGRAM,
                      .command = (const char *[]){"cat", "name", "-", NULL},
                      .files = files,
                      .input = input,
                      .limits = limits};
    g_auto(JobResult) result = {0};
    return sandbox_run(&job, &result, NULL) ? job_text(result.output) : NULL;
}

TEST(threads_each_have_their_own_files_and_input)
{
    char *words[THREADS];
    GThread *threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        /* More than a pipe holds. */
        words[i] = g_strnfill(500000, (char)('a' + i));
        threads[i] = g_thread_new(NULL, echo_twice, words[i]);
    }
    for (int i = 0; i < THREADS; i++) {
        g_autofree char *printed = g_thread_join(threads[i]);
        g_autofree char *word = words[i], *twice = g_strconcat(word, word, NULL);
        ck_assert(g_strcmp0(printed, twice) == 0);
    }
}

TEST(only_regular_files_come_out)
{
    g_autoptr(Bundle) files = bundle_new();
    SandboxJob job = {.command =
                          (const char *[]){"sh", "-c",
                                           "mkdir out; echo made >out/file; ln -s file out/link; "
                                           "exit 5",
                                           NULL},
                      .files = files,
                      .has_products = true,
                      .limits = limits};
    g_auto(JobResult) result = {0};
    g_autoptr(GError) error = NULL;
    sandbox_run(&job, &result, &error);
    assert_ok(error);
    ck_assert_int_eq(result.status, 5);
    ck_assert_uint_eq(g_hash_table_size(result.products), 1);
    g_autofree char *made = job_text(g_hash_table_lookup(result.products, "out/file"));
    ck_assert_str_eq(made, "made\n");
}
