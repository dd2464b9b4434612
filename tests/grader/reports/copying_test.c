/* Simulated classes on invented keys. tests/cli/test_copying.py does the same on real papers. */
#include "grader/reports/copying.h"

#include "tests/grader/invented.h"
#include "tests/support/seeds.h"
#include "tests/support/test.h"

enum { STUDENTS = 300, TASKS = 9, ANSWERS = 2, COLUMNS = TASKS * ANSWERS, VARIANTS = 20 };
enum { SEEDS = TEST_SEEDS(10), COPIERS = 10 };

/* Small numbers are the likeliest, as keys and as guesses. */
static gint64 draw(GRand *random, guint column)
{
    static const int spreads[] = {4, 6, 12, 30, 200};
    double at = g_rand_double(random);
    return 1 + (gint64)(at * at * spreads[column % G_N_ELEMENTS(spreads)]);
}

/* Abilities run from 10% to 95%. An error is a usual mistake, a slip that others make too, or a
 * guess, and it may spoil the task's next answer in the same way for everybody. */
static void answer_honestly(Results *results, StudentResult *result, GRand *random)
{
    double ability = g_rand_double_range(random, 0.1, 0.95);
    int error = 0;
    for (guint column = 0; column < COLUMNS; column++) {
        if (column % ANSWERS == 0 || error == 0)
            error = g_rand_double(random) < ability ? 0 : g_rand_int_range(random, 1, 5);
        gint64 key = invented_key(results, result, column);
        gint64 answers[] = {key, key * 32, key * 2, key + 1, draw(random, column)};
        invented_answer(results, result, column, answers[error])->mistake =
            error == 1 ? "usual" : NULL;
    }
}

static Results *honest_class(GRand *random, bool personal)
{
    Results *results = invented_new(TASKS, ANSWERS);
    for (int i = 0; i < STUDENTS; i++) {
        gint64 keys[COLUMNS];
        for (guint column = 0; column < COLUMNS; column++)
            keys[column] = draw(random, column);
        g_autofree char *paper = g_strdup_printf("%d", personal ? i : i % VARIANTS);
        answer_honestly(results, invented_add(results, "Тестов", "", paper, keys), random);
    }
    return results;
}

static const CopyHint *hint_on(const GArray *hints, const void *one, const void *another)
{
    for (guint i = 0; i < hints->len; i++) {
        const CopyHint *hint = &g_array_index(hints, CopyHint, i);
        if ((hint->student == one && hint->other == another) ||
            (hint->student == another && hint->other == one))
            return hint;
    }
    return NULL;
}

static void copy_answers(Results *results, StudentResult *to, const StudentResult *from)
{
    for (guint column = 0; column < COLUMNS; column++) {
        const Mark *mark = &from->scores[column].mark;
        invented_answer(results, to, column, mark->value.number.numerator)->mistake =
            to->scores->paper == from->scores->paper ? mark->mistake : NULL;
    }
}

TEST_ROWS(no_honest_student_is_named, 2 * SEEDS)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(row);
    Results *results = honest_class(random, row % 2);
    g_autoptr(GArray) hints = copying_find(results, row % 2);
    ck_assert_uint_eq(hints->len, 0);
    invented_free(results);
}

TEST_ROWS(copies_of_personal_papers_are_found_with_their_source, SEEDS)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(row);
    Results *results = honest_class(random, true);
    void **students = results->students->pdata;
    for (int i = 0; i < COPIERS; i++)
        copy_answers(results, students[i], students[COPIERS + i]);

    g_autoptr(GArray) hints = copying_find(results, true);
    for (int i = 0; i < COPIERS; i++)
        ck_assert_ptr_nonnull(hint_on(hints, students[i], students[COPIERS + i]));
    ck_assert_uint_eq(hints->len, COPIERS);
    invented_free(results);
}

TEST(those_who_copy_one_key_point_at_its_owner)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Results *results = honest_class(random, true);
    const StudentResult *owner = results->students->pdata[STUDENTS - 1];
    for (int i = 0; i < COPIERS; i++)
        for (guint column = 0; column < COLUMNS; column++)
            invented_answer(results, results->students->pdata[i], column,
                            invented_key(results, owner, column));

    g_autoptr(GArray) hints = copying_find(results, true);
    for (int i = 0; i < COPIERS; i++) {
        const CopyHint *hint = hint_on(hints, results->students->pdata[i], owner);
        ck_assert(hint && hint->other == owner);
        ck_assert_uint_eq(hint->in_common->len, 0);
    }
    invented_free(results);
}

TEST(on_a_shared_paper_rare_wrong_answers_in_common_are_found)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Results *results = honest_class(random, false);
    void **students = results->students->pdata;
    for (guint column = 0; column < COLUMNS; column++)
        invented_answer(results, students[0], column, 7001 + column);
    copy_answers(results, students[VARIANTS], students[0]);

    g_autoptr(GArray) hints = copying_find(results, false);
    ck_assert_uint_eq(hints->len, 1);
    ck_assert_uint_eq(hint_on(hints, students[0], students[VARIANTS])->in_common->len, COLUMNS);
    invented_free(results);
}

TEST_ROWS(the_same_usual_mistakes_or_the_same_guess_everywhere_are_no_sign, 4)
{
    bool personal = row % 2, guess = row / 2;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Results *results = honest_class(random, personal);
    void **students = results->students->pdata;
    for (int i = 0; i <= VARIANTS; i += VARIANTS)
        for (guint column = 0; column < COLUMNS; column++)
            invented_answer(results, students[i], column, guess ? 0 : 7001 + column)->mistake =
                guess ? NULL : "usual";

    g_autoptr(GArray) hints = copying_find(results, personal);
    ck_assert_ptr_null(hint_on(hints, students[0], students[VARIANTS]));
    invented_free(results);
}
