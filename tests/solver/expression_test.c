#include "solver/expression.h"

#include "tests/support/test.h"

static bool evaluate(const char *text, gint64 tid, gint64 *value)
{
    g_autoptr(GError) error = NULL;
    ProbeProgram program;
    expression_compile(text, &program, &error);
    assert_ok(error);
    expression_evaluate(&program, &(ThreadPlace){{tid}, 3, {64, 1}}, 1, value);
    return *value != EXPRESSION_UNDEFINED;
}

static void check(const char *text, int tid, int expected)
{
    gint64 value;
    ck_assert_msg(evaluate(text, tid, &value) && value == expected, "%s for %d", text, tid);
}

/* The C compiler is the reference, and the lack of parentheses is the point. */
#pragma GCC diagnostic ignored "-Wparentheses"
#define AS_IN_C(expression) check(#expression, tid, expression)

TEST(expressions_mean_what_they_mean_in_c)
{
    for (int tid = 0; tid < 64; tid++) {
        int i = 3 * 64 + tid;
        AS_IN_C(2 + 3 * tid - 40 / (tid + 1) % 3);
        AS_IN_C((tid - 20) / 3 + (tid - 20) % 3);
        AS_IN_C(tid << 1 + 1 >> 3);
        AS_IN_C(tid & 3 | tid ^ 0x15 & 010);
        AS_IN_C(tid < 9 || tid >= 40 && tid != 41);
        AS_IN_C(!(tid % 4) - -i);
        AS_IN_C(tid && 64 / tid > 2);
    }
}

TEST_ROWS(what_c_leaves_undefined_has_no_value, 4)
{
    const char *const texts[] = {"1 / tid", "2147483647 + 1", "1 << 32", "(1 % tid) && 0"};
    gint64 value;
    ck_assert(!evaluate(texts[row], 0, &value));
}

TEST_ROWS(the_error_shows_where_reading_stopped, 2)
{
    g_autoptr(GError) error = NULL;
    ProbeProgram program;
    ck_assert(!expression_compile(row ? "2 * lane" : "tid ? 1 : 0", &program, &error));
    assert_error(error, row ? "\"lane\"" : "\"? 1 : 0\"");
}
