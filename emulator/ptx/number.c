#include "emulator/ptx/number.h"

#include "emulator/ops/mnemonic.h"

#include <string.h>

enum { MAX_NESTING = 64 };

static PtxNumber read_expression(PtxLexer *lexer, int least_precedence, int depth);

static PtxNumber read_term(PtxLexer *lexer, int depth)
{
    if (depth > MAX_NESTING)
        ptx_fail(lexer, PTX_ERROR_TOO_LARGE);
    PtxNumber number = {PTX_TOKEN_INTEGER};
    PtxTokenKind next = lexer->token.kind;
    if (next == PTX_TOKEN_INTEGER || next == PTX_TOKEN_FLOAT || next == PTX_TOKEN_DOUBLE) {
        number = (PtxNumber){next, ptx_take(lexer).bits};
    } else if (ptx_accept(lexer, "WARP_SZ")) {
        number.bits = OPS_LANES;
    } else if (ptx_accept(lexer, "(")) {
        number = read_expression(lexer, 0, depth + 1);
        ptx_expect(lexer, ")");
    } else if (ptx_accept(lexer, "+")) {
        number = read_term(lexer, depth + 1);
    } else if (ptx_accept(lexer, "~")) {
        number.bits = ~read_term(lexer, depth + 1).bits;
    } else if (ptx_accept(lexer, "-")) {
        number = read_term(lexer, depth + 1);
        uint64_t sign = (uint64_t)1 << (number.kind == PTX_TOKEN_FLOAT ? 31 : 63);
        number.bits = number.kind == PTX_TOKEN_INTEGER ? -number.bits : number.bits ^ sign;
    } else {
        ptx_fail(lexer, PTX_ERROR_SYNTAX);
    }
    return number;
}

/* As in C; -1 for a token that is no operator. */
static int precedence(const char *text)
{
    static const char *const levels[] = {"|", "^", "&", "<< >>", "+ -", "* /"};
    int level = G_N_ELEMENTS(levels) - 1;
    while (level >= 0 && ops_find_word(levels[level], text, strlen(text)) < 0)
        level--;
    return level;
}

static uint64_t calculate(char symbol, uint64_t a, uint64_t b)
{
    switch (symbol) {
    case '|':
        return a | b;
    case '^':
        return a ^ b;
    case '&':
        return a & b;
    case '<':
        return a << (b & 63);
    case '>':
        return (int64_t)a >> (b & 63);
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return a * b;
    default: /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): the caller refuses a zero. */
        return (__int128)(int64_t)a / (int64_t)b;
    }
}

static PtxNumber read_expression(PtxLexer *lexer, int least_precedence, int depth)
{
    PtxNumber left = read_term(lexer, depth);
    while (precedence(lexer->token.text) >= least_precedence) {
        PtxToken symbol = ptx_take(lexer);
        PtxNumber right = read_expression(lexer, precedence(symbol.text) + 1, depth + 1);
        bool are_integers = left.kind == PTX_TOKEN_INTEGER && right.kind == PTX_TOKEN_INTEGER;
        if (!are_integers || (symbol.text[0] == '/' && right.bits == 0))
            ptx_fail_at(lexer, PTX_ERROR_OPERAND, symbol.line, symbol.text);
        else
            left.bits = calculate(symbol.text[0], left.bits, right.bits);
    }
    return left;
}

PtxNumber ptx_read_number(PtxLexer *lexer)
{
    return read_expression(lexer, 0, 0);
}

uint64_t ptx_read_integer(PtxLexer *lexer)
{
    PtxToken first = lexer->token;
    PtxNumber number = ptx_read_number(lexer);
    if (number.kind != PTX_TOKEN_INTEGER)
        ptx_fail_at(lexer, PTX_ERROR_SYNTAX, first.line, first.text);
    return number.bits;
}

uint64_t ptx_number_bits(PtxNumber number, int bytes)
{
    union {
        uint32_t bits;
        float value;
    } narrow = {number.bits};
    union {
        uint64_t bits;
        double value;
    } wide = {number.bits};
    if (number.kind == PTX_TOKEN_FLOAT && bytes == 8)
        wide.value = narrow.value;
    if (number.kind == PTX_TOKEN_DOUBLE && bytes != 8)
        narrow.value = wide.value;
    return bytes == 8 || number.kind == PTX_TOKEN_INTEGER ? wide.bits : narrow.bits;
}
