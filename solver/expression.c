/* An expression is compiled, by precedence climbing, into steps for a stack machine:
 *
 *     (tid + 1) % 4   ->   tid 1 + 4 %
 *
 * The same steps are run here and by the probe on a GPU. A value that does not fit in 32 bits is
 * undefined, as is a division by zero. */
#include "solver/expression.h"

#include "base/error.h"

typedef struct {
    const char *at;
    ProbeProgram *program;
    int depth;
    bool too_long;
} ExpressionParser;

/* The longer sign comes before the shorter that it starts with. */
static const struct {
    const char *sign;
    ProbeOp op;
    int precedence;
} operators[] = {
    {"||", OP_OR, 1},         {"&&", OP_AND, 2},
    {"==", OP_EQUAL, 6},      {"!=", OP_NOT_EQUAL, 6},
    {"<<", OP_SHIFT_LEFT, 8}, {">>", OP_SHIFT_RIGHT, 8},
    {"<=", OP_LESS_EQUAL, 7}, {">=", OP_GREATER_EQUAL, 7},
    {"|", OP_BIT_OR, 3},      {"^", OP_BIT_XOR, 4},
    {"&", OP_BIT_AND, 5},     {"<", OP_LESS, 7},
    {">", OP_GREATER, 7},     {"+", OP_ADD, 9},
    {"-", OP_SUBTRACT, 9},    {"*", OP_MULTIPLY, 10},
    {"/", OP_DIVIDE, 10},     {"%", OP_REMAINDER, 10},
};

static const struct {
    const char *name;
    ProbeOp op;
    int constant;
} names[] = {
    {"tid", OP_THREAD_X},           {"threadIdx.x", OP_THREAD_X},
    {"threadIdx.y", OP_THREAD_Y},   {"threadIdx.z", OP_THREAD_Z},
    {"blockIdx.x", OP_BLOCK_X},     {"blockDim.x", OP_BLOCK_DIM_X},
    {"blockDim.y", OP_BLOCK_DIM_Y}, {"warpSize", OP_CONSTANT, PROBE_LANES},
};

static bool emit(ExpressionParser *parser, ProbeOp op, int32_t constant)
{
    ProbeProgram *program = parser->program;
    parser->too_long = program->count == PROBE_MAX_STEPS;
    if (parser->too_long)
        return false;
    program->steps[program->count].op = op;
    program->steps[program->count++].constant = constant;
    return true;
}

static inline bool take(ExpressionParser *parser, const char *sign)
{
    while (*parser->at == ' ' || *parser->at == '\t')
        parser->at++;
    bool found = *parser->at == *sign && strncmp(parser->at, sign, strlen(sign)) == 0;
    parser->at += found ? strlen(sign) : 0;
    return found;
}

static bool parse_word(ExpressionParser *parser)
{
    size_t length = 0;
    while (g_ascii_isalnum(parser->at[length]) || parser->at[length] == '.')
        length++;
    g_autofree char *word = g_strndup(parser->at, length);

    bool known = false;
    guint64 number;
    if (g_ascii_isdigit(*word)) {
        char *end;
        number = g_ascii_strtoull(word, &end, 0);
        known = !*end && number <= G_MAXINT32 && emit(parser, OP_CONSTANT, (int32_t)number);
    } else if (g_str_equal(word, "i")) {
        known = emit(parser, OP_BLOCK_X, 0) && emit(parser, OP_BLOCK_DIM_X, 0) &&
                emit(parser, OP_MULTIPLY, 0) && emit(parser, OP_THREAD_X, 0) &&
                emit(parser, OP_ADD, 0);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_str_equal(word, names[i].name))
            known = emit(parser, names[i].op, names[i].constant);
    parser->at += known ? length : 0;
    return known;
}

static bool parse_binary(ExpressionParser *parser, int least_precedence);

static bool parse_operand(ExpressionParser *parser)
{
    parser->too_long = ++parser->depth > PROBE_MAX_STEPS;
    bool parsed = parser->too_long    ? false
                  : take(parser, "!") ? parse_operand(parser) && emit(parser, OP_NOT, 0)
                  : take(parser, "-") ? parse_operand(parser) && emit(parser, OP_NEGATE, 0)
                  : take(parser, "(") ? parse_binary(parser, 1) && take(parser, ")")
                                      : parse_word(parser);
    parser->depth--;
    return parsed;
}

static bool parse_binary(ExpressionParser *parser, int least_precedence)
{
    if (!parse_operand(parser))
        return false;
    for (;;) {
        const char *before = parser->at;
        size_t i = 0;
        while (i < G_N_ELEMENTS(operators) && !take(parser, operators[i].sign))
            i++;
        if (i == G_N_ELEMENTS(operators))
            return true;
        if (operators[i].precedence < least_precedence) {
            parser->at = before;
            return true;
        }
        if (!parse_binary(parser, operators[i].precedence + 1) || !emit(parser, operators[i].op, 0))
            return false;
    }
}

bool expression_compile(const char *text, ProbeProgram *program, GError **error)
{
    memset(program, 0, sizeof *program);
    ExpressionParser parser = {text, program};
    if (parse_binary(&parser, 1) && !*parser.at)
        return true;
    return FAIL(error, parser.too_long ? "task.long-expression" : "task.bad-expression",
                ARG("text", text), ARG("rest", parser.at));
}

#define UNDEFINED EXPRESSION_UNDEFINED

/* An undefined operand spoils the result, unless && or || would not have evaluated it. */
static inline gint64 apply(ProbeOp op, gint64 a, gint64 b)
{
    if (a != UNDEFINED && ((op == OP_AND && !a) || (op == OP_OR && a)))
        return op == OP_OR;
    if (a == UNDEFINED || b == UNDEFINED)
        return UNDEFINED;
    bool divisible = b != 0 && !(a == G_MININT32 && b == -1), shiftable = b >= 0 && b < 32;

    /* clang-format off */
    switch (op) {
    case OP_MULTIPLY:      return a * b;
    case OP_DIVIDE:        return divisible ? a / b : UNDEFINED;
    case OP_REMAINDER:     return divisible ? a % b : UNDEFINED;
    case OP_ADD:           return a + b;
    case OP_SUBTRACT:      return a - b;
    case OP_SHIFT_LEFT:    return shiftable && a >= 0 ? a << b : UNDEFINED;
    case OP_SHIFT_RIGHT:   return shiftable ? a >> b : UNDEFINED;
    case OP_LESS:          return a < b;
    case OP_LESS_EQUAL:    return a <= b;
    case OP_GREATER:       return a > b;
    case OP_GREATER_EQUAL: return a >= b;
    case OP_EQUAL:         return a == b;
    case OP_NOT_EQUAL:     return a != b;
    case OP_BIT_AND:       return a & b;
    case OP_BIT_XOR:       return a ^ b;
    case OP_BIT_OR:        return a | b;
    default:               return b != 0; /* && and || */
    }
    /* clang-format on */
}

static gint64 operand(ProbeOp op, gint64 constant, const ThreadPlace *place)
{
    /* clang-format off */
    switch (op) {
    case OP_THREAD_X:    return place->thread[0];
    case OP_THREAD_Y:    return place->thread[1];
    case OP_THREAD_Z:    return place->thread[2];
    case OP_BLOCK_X:     return place->block;
    case OP_BLOCK_DIM_X: return place->block_size[0];
    case OP_BLOCK_DIM_Y: return place->block_size[1];
    default:             return constant;
    }
    /* clang-format on */
}

static gint64 as_int(gint64 value)
{
    return value < G_MININT32 || value > G_MAXINT32 ? UNDEFINED : value;
}

void expression_evaluate(const ProbeProgram *program, const ThreadPlace *places, int count,
                         gint64 *values)
{
    gint64 stack[PROBE_MAX_STEPS + 1][PROBE_LANES];
    int top = 0;
    for (uint32_t i = 0; i < program->count; i++) {
        ProbeOp op = program->steps[i].op;
        if (op <= OP_BLOCK_DIM_Y) {
            top++;
            for (int lane = 0; lane < count; lane++)
                stack[top][lane] = as_int(operand(op, program->steps[i].constant, &places[lane]));
        } else if (op == OP_NOT || op == OP_NEGATE) {
            g_assert(top >= 1);
            op = op == OP_NOT ? OP_EQUAL : OP_SUBTRACT;
            for (int lane = 0; lane < count; lane++)
                stack[top][lane] = as_int(apply(op, 0, stack[top][lane]));
        } else {
            g_assert(top >= 2);
            top--;
            for (int lane = 0; lane < count; lane++)
                stack[top][lane] = as_int(apply(op, stack[top][lane], stack[top + 1][lane]));
        }
    }
    memcpy(values, stack[top], count * sizeof *values);
}
