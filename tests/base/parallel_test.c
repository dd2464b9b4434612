#include "base/parallel.h"

#include "base/error.h"
#include "tests/support/test.h"

enum { COUNT = 1000, FIRST_FAILURE = 10 };

static const char *const thread_counts[] = {"1", "2", "7", "0", "many", "100000"};

static bool count_call(guint index, void *calls, GError **error G_GNUC_UNUSED)
{
    g_atomic_int_inc((int *)calls + index);
    return true;
}

TEST_ROWS(each_index_is_done_once, G_N_ELEMENTS(thread_counts))
{
    g_setenv("GPUEXAM_THREADS", thread_counts[row], TRUE);
    int calls[COUNT + 1] = {0};
    ck_assert(parallel_for(0, count_call, calls, NULL, NULL));
    ck_assert(parallel_for(COUNT, count_call, calls, NULL, NULL));
    for (int i = 0; i <= COUNT; i++)
        ck_assert_int_eq(calls[i], i < COUNT);
}

/* The first failure is the slowest, so a later one is reported before it. */
static bool fail_from_the_tenth(guint index, void *calls, GError **error)
{
    g_atomic_int_inc((int *)calls);
    if (index == FIRST_FAILURE)
        g_usleep(G_USEC_PER_SEC / 50);
    return index < FIRST_FAILURE || FAIL(error, "input.many-rows", ARG("limit", index));
}

TEST_ROWS(the_lowest_failure_is_told_and_ends_the_work, G_N_ELEMENTS(thread_counts))
{
    g_setenv("GPUEXAM_THREADS", thread_counts[row], TRUE);
    int calls = 0;
    g_autoptr(GError) error = NULL;
    ck_assert(!parallel_for(COUNT, fail_from_the_tenth, &calls, NULL, &error));
    assert_error(error, "more than 10 filled rows");
    ck_assert_int_lt(calls, COUNT);
    ck_assert(!parallel_for(COUNT, fail_from_the_tenth, &calls, NULL, NULL));
}

static bool wait_for_three(guint index G_GNUC_UNUSED, void *arrived, GError **error)
{
    g_atomic_int_inc((int *)arrived);
    for (int tries = 0; tries < 10000 && g_atomic_int_get((int *)arrived) < 3; tries++)
        g_usleep(1000);
    return g_atomic_int_get((int *)arrived) == 3 || FAIL(error, "input.empty");
}

TEST(jobs_run_side_by_side)
{
    g_setenv("GPUEXAM_THREADS", "3", TRUE);
    int arrived = 0;
    ck_assert(parallel_for(3, wait_for_three, &arrived, NULL, NULL));
}

static bool sleep_or_fail(guint index, void *finished G_GNUC_UNUSED, GError **error)
{
    g_usleep(index % 7 == 0 ? 300 : 0);
    return index != COUNT / 2 || FAIL(error, "input.empty");
}

static void note_finished(guint index, void *finished)
{
    g_array_append_val((GArray *)finished, index);
}

TEST_ROWS(jobs_are_finished_in_order_up_to_a_failure, G_N_ELEMENTS(thread_counts))
{
    g_setenv("GPUEXAM_THREADS", thread_counts[row], TRUE);
    for (guint count = COUNT / 2; count <= COUNT; count += COUNT / 2) {
        g_autoptr(GArray) finished = g_array_new(FALSE, FALSE, sizeof(guint));
        ck_assert(parallel_steps(count, PARALLEL_STEPS(sleep_or_fail), note_finished, finished,
                                 NULL, NULL) == (count < COUNT));
        ck_assert_uint_eq(finished->len, COUNT / 2);
        for (guint i = 0; i < finished->len; i++)
            ck_assert_uint_eq(g_array_index(finished, guint, i), i);
    }
}

typedef struct {
    guint trail[COUNT]; /* the steps that each index has had, as digits */
    guint failing;      /* the index at which the second step fails */
    guint finished;
} Trails;

static bool first_step(guint index, void *data, GError **error G_GNUC_UNUSED)
{
    Trails *trails = data;
    trails->trail[index] = trails->trail[index] * 10 + 1;
    return true;
}

static bool second_step(guint index, void *data, GError **error)
{
    Trails *trails = data;
    trails->trail[index] = trails->trail[index] * 10 + 2;
    return index != trails->failing || FAIL(error, "input.many-rows", ARG("limit", index));
}

static void check_trail(guint index, void *data)
{
    Trails *trails = data;
    g_assert(index == trails->finished && trails->trail[index] == 12);
    trails->finished++;
}

TEST_ROWS(a_job_has_each_step_once_and_in_turn_before_it_is_finished, G_N_ELEMENTS(thread_counts))
{
    g_setenv("GPUEXAM_THREADS", thread_counts[row], TRUE);
    const ParallelJob *steps = PARALLEL_STEPS(first_step, second_step);
    Trails whole = {.failing = COUNT};
    ck_assert(parallel_steps(COUNT - 1, steps, check_trail, &whole, NULL, NULL));
    ck_assert_uint_eq(whole.finished, COUNT - 1);
    ck_assert_uint_eq(whole.trail[COUNT - 1], 0);

    Trails broken = {.failing = COUNT / 2};
    g_autoptr(GError) error = NULL;
    ck_assert(!parallel_steps(COUNT, steps, check_trail, &broken, NULL, &error));
    assert_error(error, "more than 500 filled rows");
    ck_assert_uint_le(broken.finished, COUNT / 2);
}
