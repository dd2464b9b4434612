/* A formula is parsed by recursive descent into a tree. From the loosest binding to the tightest:
 *
 *     or     and     not     comparisons     + -     * / %     a sign     ^
 *
 * So -2^2 is -4 and 2^3^2 is 512, as in mathematics, and "1 < x <= 5" means both comparisons.
 * Every function returns NULL once it has set the error. */
#include "base/array.h"
#include "base/error.h"
#include "exam/tasks/formula.h"
#include "exam/tasks/formula_tokens.h"
#include "exam/tasks/formula_tree.h"
#include "exam/tasks/spelling.h"

enum { MOST_DEPTH = 40, MOST_NAME_CHARS = 40, ANY_COUNT = G_MAXINT };

typedef struct {
    TaskKeyword name;
    guint least, most; /* arguments */
    FormulaTermType type;
    ExactOperation *operation;
} FormulaFunction;

static const FormulaFunction functions[] = {
    {{"если", "if"}, 3, 3, TERM_IF, NULL},
    {{"вверх", "ceil"}, 1, 1, TERM_OPERATION, exact_ceil},
    {{"вниз", "floor"}, 1, 1, TERM_OPERATION, exact_floor},
    {{"округл", "round"}, 1, 2, TERM_OPERATION, exact_round},
    {{"модуль", "abs"}, 1, 1, TERM_OPERATION, exact_abs},
    {{"мин", "min"}, 2, ANY_COUNT, TERM_OPERATION, exact_min},
    {{"макс", "max"}, 2, ANY_COUNT, TERM_OPERATION, exact_max},
    {{"нод", "gcd"}, 2, ANY_COUNT, TERM_OPERATION, exact_gcd},
    {{"нок", "lcm"}, 2, ANY_COUNT, TERM_OPERATION, exact_lcm},
    {{"остаток", "mod"}, 2, 2, TERM_OPERATION, exact_remainder},
    {{"корень", "sqrt"}, 1, 1, TERM_OPERATION, exact_sqrt},
    {{"log2", "log2"}, 1, 1, TERM_OPERATION, exact_log2},
};

const char *formula_function_name(ExactOperation *operation)
{
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++)
        if (functions[i].operation == operation)
            return functions[i].name.english;
    g_assert_not_reached();
}

typedef struct {
    Formula *formula;
    const char *const *names;
    const FormulaToken *first, *next;
    int depth;
    bool commas_may_separate; /* the innermost bracket is that of a function of several arguments */
    bool has_semicolons;      /* and then they, not commas, separate arguments */
    GError **error;
} FormulaParser;

#define PARSER_FAIL(parser, ...) ((void)FAIL((parser)->error, __VA_ARGS__), NULL)

static void term_free(void *data)
{
    FormulaTerm *term = data;
    mpq_clear(&term->number);
    g_ptr_array_unref(term->parts);
    g_free(term);
}

static FormulaTerm *term_new(FormulaParser *parser, FormulaTermType type, ExactOperation *operation)
{
    FormulaTerm *term = g_new(FormulaTerm, 1);
    *term = (FormulaTerm){.type = type, .operation = operation, .parts = g_ptr_array_new()};
    mpq_init(&term->number);
    g_ptr_array_add(parser->formula->terms, term);
    return term;
}

/* `term` with one more part; NULL when either could not be parsed. */
static FormulaTerm *with_part(FormulaTerm *term, FormulaTerm *part)
{
    if (!term || !part)
        return NULL;
    g_ptr_array_add(term->parts, part);
    return term;
}

static bool take_sign(FormulaParser *parser, const char *sign)
{
    bool found = g_strcmp0(parser->next->sign, sign) == 0;
    parser->next += found;
    return found;
}

/* Where an operator or a closing bracket should have been. */
static FormulaTerm *fail_after_value(FormulaParser *parser)
{
    const FormulaToken *token = parser->next;
    if (token->type == FORMULA_TOKEN_END)
        return PARSER_FAIL(parser, "formula.unclosed");
    if (token->sign && !g_str_equal(token->sign, "("))
        return PARSER_FAIL(parser, "formula.extra-sign", ARG("text", token->written));
    return PARSER_FAIL(parser, "formula.no-operator", ARG("before", token[-1].written),
                       ARG("after", token->written));
}

static FormulaTerm *fail_no_value(FormulaParser *parser)
{
    const char *before = parser->next > parser->first ? parser->next[-1].written : NULL;
    if (!before && parser->next->type == FORMULA_TOKEN_END)
        return PARSER_FAIL(parser, "formula.empty");
    if (g_strcmp0(before, "%") == 0)
        return PARSER_FAIL(parser, "formula.percent");
    return PARSER_FAIL(parser, "formula.no-value", ARG("before", before),
                       ARG("after", parser->next->written));
}

static FormulaTerm *parse_or(FormulaParser *parser);
static FormulaTerm *parse_signed(FormulaParser *parser);

/* Every way for the parser to call itself goes through here. */
static FormulaTerm *parse_inner(FormulaParser *parser, FormulaTerm *(*parse)(FormulaParser *))
{
    if (++parser->depth > MOST_DEPTH)
        return PARSER_FAIL(parser, "formula.too-long");
    FormulaTerm *term = parse(parser);
    parser->depth--;
    return term;
}

static FormulaTerm *parse_in_brackets(FormulaParser *parser, bool commas_may_separate)
{
    bool outer = parser->commas_may_separate;
    parser->commas_may_separate = commas_may_separate;
    FormulaTerm *term = parse_inner(parser, parse_or);
    parser->commas_may_separate = outer;
    return term;
}

static const FormulaFunction *find_function(FormulaParser *parser, const char *name)
{
    TaskKeyword known[G_N_ELEMENTS(functions) + 1] = {{0}};
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++)
        known[i] = functions[i].name;
    int found = spelling_find(known, name);
    if (found >= 0)
        return &functions[found];
    if (g_strv_contains(parser->names, name))
        return PARSER_FAIL(parser, "formula.no-operator", ARG("before", name), ARG("after", "("));
    spelling_fail_keyword("formula.unknown-function", name, known, parser->error);
    return NULL;
}

static FormulaTerm *parse_call(FormulaParser *parser, const char *name)
{
    const FormulaFunction *function = find_function(parser, name);
    if (!function)
        return NULL;
    FormulaTerm *call = term_new(parser, function->type, function->operation);
    do {
        if (!with_part(call, parse_in_brackets(parser, function->most > 1)))
            return NULL;
    } while (take_sign(parser, ";"));
    if (!take_sign(parser, ")"))
        return fail_after_value(parser);

    guint count = call->parts->len;
    if (count < function->least)
        return PARSER_FAIL(parser, "formula.few-arguments", ARG("name", name),
                           ARG("count", function->least));
    if (count > function->most)
        return PARSER_FAIL(parser, "formula.many-arguments", ARG("name", name),
                           ARG("count", function->most));
    return call;
}

static FormulaTerm *parse_name(FormulaParser *parser, const char *name)
{
    for (guint i = 0; parser->names[i]; i++) {
        if (g_str_equal(parser->names[i], name)) {
            FormulaTerm *term = term_new(parser, TERM_NAME, NULL);
            term->name = i;
            return term;
        }
    }
    formula_fail_unknown(name, parser->names, parser->error);
    return NULL;
}

static FormulaTerm *parse_value(FormulaParser *parser)
{
    const FormulaToken *token = parser->next;
    if (take_sign(parser, "(")) {
        FormulaTerm *term = parse_in_brackets(parser, false);
        return !term || take_sign(parser, ")") ? term : fail_after_value(parser);
    }
    if (token->type != FORMULA_TOKEN_NAME && token->type != FORMULA_TOKEN_NUMBER)
        return fail_no_value(parser);

    parser->next++;
    if (token->type == FORMULA_TOKEN_NAME)
        return (take_sign(parser, "(") ? parse_call : parse_name)(parser, token->written);
    if (token->has_comma && parser->commas_may_separate && !parser->has_semicolons)
        return PARSER_FAIL(parser, "formula.comma", ARG("text", token->written));
    FormulaTerm *term = term_new(parser, TERM_NUMBER, NULL);
    exact_set_decimal(&term->number, token->digits, token->exponent);
    return term;
}

static FormulaTerm *binary(FormulaParser *parser, ExactOperation *operation, FormulaTerm *left,
                           FormulaTerm *right)
{
    return with_part(with_part(term_new(parser, TERM_OPERATION, operation), left), right);
}

static FormulaTerm *parse_signed(FormulaParser *parser)
{
    if (take_sign(parser, "+"))
        return parse_inner(parser, parse_signed);
    if (take_sign(parser, "-"))
        return with_part(term_new(parser, TERM_OPERATION, exact_negate),
                         parse_inner(parser, parse_signed));
    FormulaTerm *base = parse_value(parser);
    if (base && take_sign(parser, "^"))
        return binary(parser, exact_power, base, parse_inner(parser, parse_signed));
    return base;
}

static FormulaTerm *parse_product(FormulaParser *parser)
{
    FormulaTerm *term = parse_signed(parser);
    while (term) {
        ExactOperation *operation = take_sign(parser, "*")   ? exact_multiply
                                    : take_sign(parser, "/") ? exact_divide
                                    : take_sign(parser, "%") ? exact_remainder
                                                             : NULL;
        if (!operation)
            break;
        /* In "5% + x" the sign was meant as a percentage. */
        if (operation == exact_remainder && (take_sign(parser, "+") || take_sign(parser, "-")))
            return PARSER_FAIL(parser, "formula.percent");
        term = binary(parser, operation, term, parse_signed(parser));
    }
    return term;
}

static FormulaTerm *parse_sum(FormulaParser *parser)
{
    FormulaTerm *term = parse_product(parser);
    while (term) {
        ExactOperation *operation = take_sign(parser, "+")   ? exact_add
                                    : take_sign(parser, "-") ? exact_subtract
                                                             : NULL;
        if (!operation)
            break;
        term = binary(parser, operation, term, parse_product(parser));
    }
    return term;
}

/* When the comparison that comes next holds; 0 when none comes. */
static int take_comparison(FormulaParser *parser)
{
    static const char *const comparisons[] = {
        [WHEN_LESS] = "<",
        [WHEN_EQUAL] = "=",
        [WHEN_GREATER] = ">",
        [WHEN_LESS | WHEN_EQUAL] = "<=",
        [WHEN_GREATER | WHEN_EQUAL] = ">=",
        [WHEN_LESS | WHEN_GREATER] = "!=",
    };
    for (int holds = 1; holds < (int)G_N_ELEMENTS(comparisons); holds++)
        if (take_sign(parser, comparisons[holds]))
            return holds;
    return 0;
}

static FormulaTerm *parse_comparison(FormulaParser *parser)
{
    FormulaTerm *first = parse_sum(parser);
    int holds = first ? take_comparison(parser) : 0;
    if (!holds)
        return first;
    FormulaTerm *chain = with_part(term_new(parser, TERM_COMPARE, NULL), first);
    for (; holds; holds = take_comparison(parser)) {
        FormulaTerm *part = parse_sum(parser);
        if (!with_part(chain, part))
            return NULL;
        part->holds = holds;
    }
    return chain;
}

static FormulaTerm *parse_not(FormulaParser *parser)
{
    if (take_sign(parser, "!"))
        return with_part(term_new(parser, TERM_OPERATION, exact_not),
                         parse_inner(parser, parse_not));
    return parse_comparison(parser);
}

static FormulaTerm *parse_and(FormulaParser *parser)
{
    FormulaTerm *term = parse_not(parser);
    while (term && take_sign(parser, "&&"))
        term = with_part(with_part(term_new(parser, TERM_AND, NULL), term), parse_not(parser));
    return term;
}

static FormulaTerm *parse_or(FormulaParser *parser)
{
    FormulaTerm *term = parse_and(parser);
    while (term && take_sign(parser, "||"))
        term = with_part(with_part(term_new(parser, TERM_OR, NULL), term), parse_and(parser));
    return term;
}

Formula *formula_parse(const char *text, const char *const *names, GError **error)
{
    g_autoptr(GArray) tokens = formula_tokens(text, error);
    if (!tokens)
        return NULL;
    g_autoptr(Formula) formula = g_new0(Formula, 1);
    formula->text = g_strdup(text);
    formula->terms = g_ptr_array_new_with_free_func(term_free);

    FormulaParser parser = {.formula = formula, .names = names, .error = error};
    parser.first = parser.next = &g_array_index(tokens, FormulaToken, 0);
    ARRAY_FOREACH (const FormulaToken, token, tokens)
        parser.has_semicolons |= g_strcmp0(token->written, ";") == 0;
    formula->root = parse_or(&parser);
    if (formula->root && parser.next->type != FORMULA_TOKEN_END)
        formula->root = fail_after_value(&parser);
    return formula->root ? g_steal_pointer(&formula) : NULL;
}

bool formula_check_name(const char *name, GError **error)
{
    if (!*name || name[spelling_name_length(name)] || g_utf8_strlen(name, -1) > MOST_NAME_CHARS)
        return FAIL(error, "formula.bad-name", ARG("name", name), ARG("most", MOST_NAME_CHARS));
    g_autoptr(GArray) tokens = formula_tokens(name, NULL);
    return g_array_index(tokens, FormulaToken, 0).type == FORMULA_TOKEN_NAME ||
           FAIL(error, "formula.taken-name", ARG("name", name));
}

bool formula_fail_unknown(const char *name, const char *const *names, GError **error)
{
    return spelling_fail("formula.unknown-name", name, names, error);
}
