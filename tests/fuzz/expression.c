/* An index or a condition from a flag or a lecturer's table. */
#include "solver/expression.h"

#include "tests/fuzz/fuzz.h"

FUZZ_TARGET(data, size)
{
    g_autofree char *text = fuzz_text(data, size);
    ProbeProgram program;
    gint64 value;
    if (!expression_compile(text, &program, NULL))
        return;
    expression_evaluate(&program, &(ThreadPlace){{31, 2, 1}, 7, {64, 4}}, 1, &value);
    g_assert(value == EXPRESSION_UNDEFINED || (value >= G_MININT32 && value <= G_MAXINT32));
}
