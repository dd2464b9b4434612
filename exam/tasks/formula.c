/* A formula is worked out by a walk over its tree. `if`, `and` and `or` work out only what they
 * need: if(n > 0; 1 / n; 0) never divides by zero. Each node is worked out at most once, and no
 * number outgrows exact_check_size(). */
#include "exam/tasks/formula.h"

#include "base/array.h"
#include "exam/tasks/formula_tree.h"

void formula_free(Formula *formula)
{
    if (!formula)
        return;
    g_ptr_array_unref(formula->terms);
    g_free(formula->text);
    g_free(formula);
}

const char *formula_text(const Formula *formula)
{
    return formula->text;
}

bool formula_uses(const Formula *formula, guint name)
{
    PTR_ARRAY_FOREACH (const FormulaTerm, term, formula->terms)
        if (term->type == TERM_NAME && term->name == name)
            return true;
    return false;
}

static bool evaluate(const FormulaTerm *term, mpq_srcptr values, mpq_ptr x, GError **error);

/* Here and below, `x` holds the value of the first part. */
static bool evaluate_operation(const FormulaTerm *term, mpq_srcptr values, mpq_ptr x,
                               GError **error)
{
    g_auto(Exact) y;
    mpq_init(&y);
    if (term->parts->len == 1)
        return term->operation(x, &y, error);
    for (guint i = 1; i < term->parts->len; i++)
        if (!evaluate(term->parts->pdata[i], values, &y, error) || !term->operation(x, &y, error))
            return false;
    return true;
}

static bool evaluate_comparison(const FormulaTerm *term, mpq_srcptr values, mpq_ptr x,
                                GError **error)
{
    g_auto(Exact) y;
    mpq_init(&y);
    bool holds = true;
    for (guint i = 1; holds && i < term->parts->len; i++) {
        const FormulaTerm *part = term->parts->pdata[i];
        if (!evaluate(part, values, &y, error))
            return false;
        int order = mpq_cmp(x, &y);
        holds = part->holds & (order < 0 ? WHEN_LESS : order > 0 ? WHEN_GREATER : WHEN_EQUAL);
        mpq_swap(x, &y);
    }
    mpq_set_ui(x, holds, 1);
    return true;
}

static bool evaluate_logic(const FormulaTerm *term, mpq_srcptr values, mpq_ptr x, GError **error)
{
    bool settled = (mpq_sgn(x) != 0) == (term->type == TERM_OR);
    if (!settled && !evaluate(term->parts->pdata[1], values, x, error))
        return false;
    mpq_set_ui(x, mpq_sgn(x) != 0, 1);
    return true;
}

static bool evaluate(const FormulaTerm *term, mpq_srcptr values, mpq_ptr x, GError **error)
{
    if (term->parts->len > 0 && !evaluate(term->parts->pdata[0], values, x, error))
        return false;
    switch (term->type) {
    case TERM_NUMBER:
        mpq_set(x, &term->number);
        return true;
    case TERM_NAME:
        mpq_set(x, &values[term->name]);
        return true;
    case TERM_OPERATION:
        return evaluate_operation(term, values, x, error);
    case TERM_COMPARE:
        return evaluate_comparison(term, values, x, error);
    case TERM_AND:
    case TERM_OR:
        return evaluate_logic(term, values, x, error);
    case TERM_IF:
        return evaluate(term->parts->pdata[mpq_sgn(x) != 0 ? 1 : 2], values, x, error);
    }
    g_assert_not_reached();
}

bool formula_evaluate(const Formula *formula, mpq_srcptr values, mpq_ptr result, GError **error)
{
    return evaluate(formula->root, values, result, error);
}

bool formula_to_fraction(mpq_srcptr number, Fraction *fraction)
{
    enum { FRACTION_BITS = 63 };
    if (mpz_sizeinbase(mpq_numref(number), 2) > FRACTION_BITS ||
        mpz_sizeinbase(mpq_denref(number), 2) > FRACTION_BITS)
        return false;
    *fraction = (Fraction){mpz_get_si(mpq_numref(number)), mpz_get_si(mpq_denref(number))};
    return true;
}

/* For the self-check page. */

static const char *term_name(const FormulaTerm *term)
{
    static const char *const types[] = {
        [TERM_COMPARE] = "compare", [TERM_AND] = "and", [TERM_OR] = "or", [TERM_IF] = "if"};
    static const struct {
        ExactOperation *operation;
        const char *name;
    } signs[] = {{exact_add, "+"},    {exact_subtract, "-"}, {exact_multiply, "*"},
                 {exact_divide, "/"}, {exact_power, "^"},    {exact_negate, "negate"},
                 {exact_not, "not"}};
    if (term->type != TERM_OPERATION)
        return types[term->type];
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        if (signs[i].operation == term->operation)
            return signs[i].name;
    return formula_function_name(term->operation);
}

static json_t *term_to_json(const FormulaTerm *term)
{
    if (term->type == TERM_NAME)
        return json_integer(term->name);
    if (term->type == TERM_NUMBER) {
        size_t size = (size_t)gmp_snprintf(NULL, 0, "%Qd", &term->number) + 1;
        g_autofree char *digits = g_malloc(size);
        gmp_snprintf(digits, size, "%Qd", &term->number);
        return json_string(digits);
    }
    json_t *json = json_pack("[s]", term_name(term));
    for (guint i = 0; i < term->parts->len; i++) {
        const FormulaTerm *part = term->parts->pdata[i];
        if (term->type == TERM_COMPARE && i > 0)
            json_array_append_new(json, json_integer(part->holds));
        json_array_append_new(json, term_to_json(part));
    }
    return json;
}

json_t *formula_to_json(const Formula *formula)
{
    return term_to_json(formula->root);
}
