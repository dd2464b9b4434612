#include "grader/reports/statistics.h"

#include <math.h>

#include "tests/grader/invented.h"
#include "tests/support/test.h"

/* Every key is 1. The last student is absent; the first two have variant 1, and the rest 2. */
static Results *small_class(void)
{
    static const gint64 keys[] = {1, 1, 1, 1};
    static const gint64 answers[][4] = {
        {1, 1, 1, 1}, {1, 1, 0, 1}, {1, 0, 1, 1}, {0, 1, 0, 1}, {0, 0, 0, 1}};
    Results *results = invented_new(2, 2);
    for (guint i = 0; i <= G_N_ELEMENTS(answers); i++) {
        StudentResult *result = invented_add(results, "Тестов", "", i < 2 ? "A" : "B", keys);
        for (guint column = 0; i < G_N_ELEMENTS(answers) && column < 4; column++)
            invented_answer(results, result, column, answers[i][column]);
    }
    return results;
}

static Mark *mark_of(const Results *results, guint student, guint column)
{
    return &((StudentResult *)results->students->pdata[student])->scores[column].mark;
}

TEST(an_answer_is_correlated_with_the_other_answers)
{
    Results *results = small_class();
    AnswerStatistics first = statistics_answer(results, 0);
    ck_assert_uint_eq(first.students, 5);
    ck_assert_double_eq_tol(first.solved, 0.6, 1e-12);
    /* Python's statistics.correlation([1, 1, 1, 0, 0], [3, 2, 2, 2, 1]) */
    ck_assert_double_eq_tol(first.discrimination, 0.6454972, 1e-6);
    ck_assert(isnan(statistics_answer(results, 3).discrimination));

    mark_of(results, 4, 0)->verdict = VERDICT_VOID;
    ck_assert_double_eq_tol(statistics_answer(results, 0).solved, 0.75, 1e-12);
    invented_free(results);
}

TEST(absentees_do_not_lower_a_variant)
{
    Results *results = small_class();
    g_autoptr(GArray) variants = statistics_variants(results);
    ck_assert_uint_eq(variants->len, 2);
    ck_assert_double_eq(g_array_index(variants, VariantStatistics, 0).mean_points, 3.5);
    ck_assert_double_eq(g_array_index(variants, VariantStatistics, 1).mean_points, 2);
    ck_assert_uint_eq(g_array_index(variants, VariantStatistics, 1).students, 3);
    invented_free(results);
}

TEST(mistakes_are_counted_for_each_answer_with_the_commonest_first)
{
    Results *results = small_class();
    mark_of(results, 3, 0)->mistake = "a";
    mark_of(results, 1, 2)->mistake = "b";
    mark_of(results, 3, 2)->mistake = mark_of(results, 4, 2)->mistake = "a";
    g_autoptr(GArray) counts = statistics_mistakes(results);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < counts->len; i++) {
        const MistakeCount *count = &g_array_index(counts, MistakeCount, i);
        g_string_append_printf(text, "%u%s:%u ", count->column, count->mistake, count->students);
    }
    ck_assert_str_eq(text->str, "2a:2 0a:1 2b:1 ");
    invented_free(results);
}
