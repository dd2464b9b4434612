#include "emulator/ptx/lexer.h"

#include <errno.h>
#include <string.h>

void ptx_fail_at(PtxLexer *lexer, PtxError code, uint32_t line, const char *text)
{
    if (!lexer->error) {
        g_autofree char *shown = g_utf8_make_valid(text, strnlen(text, 200));
        g_set_error(&lexer->error, PTX_ERROR, code, "%u: %s", line, shown);
    }
    lexer->rest = lexer->end;
    lexer->token = (PtxToken){PTX_TOKEN_END, "", .line = line};
}

void ptx_fail(PtxLexer *lexer, PtxError code)
{
    ptx_fail_at(lexer, code, lexer->token.line, lexer->token.text);
}

static char peek(const PtxLexer *lexer, int ahead)
{
    return lexer->end - lexer->rest > ahead ? lexer->rest[ahead] : '\0';
}

static bool looking_at(const PtxLexer *lexer, const char two[2])
{
    return peek(lexer, 0) == two[0] && peek(lexer, 1) == two[1];
}

static void skip_to(PtxLexer *lexer, const char *place)
{
    for (; lexer->rest < place; lexer->rest++)
        lexer->line += *lexer->rest == '\n';
}

static void skip_blanks(PtxLexer *lexer)
{
    for (;;) {
        size_t left = lexer->end - lexer->rest;
        if (g_ascii_isspace(peek(lexer, 0))) {
            skip_to(lexer, lexer->rest + 1);
        } else if (looking_at(lexer, "//")) {
            const char *end = memchr(lexer->rest, '\n', left);
            lexer->rest = end ? end : lexer->end;
        } else if (looking_at(lexer, "/*")) {
            const char *end = memmem(lexer->rest + 2, left - 2, "*/", 2);
            if (end)
                skip_to(lexer, end + 2);
            else
                ptx_fail_at(lexer, PTX_ERROR_SYNTAX, lexer->line, "/*");
        } else {
            return;
        }
    }
}

static bool continues_name(char c)
{
    return g_ascii_isalnum(c) || c == '_' || c == '$';
}

static void scan_name(PtxLexer *lexer)
{
    while (continues_name(peek(lexer, 0)) || looking_at(lexer, "::"))
        lexer->rest += *lexer->rest == ':' ? 2 : 1;
}

static void scan_number(PtxLexer *lexer)
{
    bool is_decimal = true;
    for (;; lexer->rest++) {
        char c = peek(lexer, 0);
        bool signs_exponent =
            is_decimal && (c == '+' || c == '-') && g_ascii_tolower(lexer->rest[-1]) == 'e';
        if (!g_ascii_isalnum(c) && c != '.' && !signs_exponent)
            return;
        is_decimal &= !g_ascii_isalpha(c) || g_ascii_tolower(c) == 'e';
    }
}

/* False if it is not closed on its line. */
static bool scan_string(PtxLexer *lexer)
{
    for (bool is_escaped = false; peek(lexer, 0) && peek(lexer, 0) != '\n';) {
        char c = *lexer->rest++;
        if (c == '"' && !is_escaped)
            return true;
        is_escaped = c == '\\' && !is_escaped;
    }
    return false;
}

static bool evaluate_number(PtxToken *token)
{
    const char *text = token->text;
    int prefix = text[0] == '0' ? g_ascii_tolower(text[1]) : 0;
    char *end;
    errno = 0;
    if (prefix == 'f' || prefix == 'd') {
        token->kind = prefix == 'f' ? PTX_TOKEN_FLOAT : PTX_TOKEN_DOUBLE;
        token->bits = g_ascii_strtoull(text + 2, &end, 16);
        return !*end && strlen(text + 2) == (prefix == 'f' ? 8 : 16);
    }
    if (prefix != 'x' && strpbrk(text, ".eE")) {
        double value = g_ascii_strtod(text, &end);
        token->kind = PTX_TOKEN_DOUBLE;
        memcpy(&token->bits, &value, sizeof value);
        return !*end;
    }
    token->bits =
        prefix == 'b' ? g_ascii_strtoull(text + 2, &end, 2) : g_ascii_strtoull(text, &end, 0);
    return errno == 0 && (!*end || strcmp(end, "U") == 0);
}

static void advance(PtxLexer *lexer)
{
    skip_blanks(lexer);
    PtxToken *token = &lexer->token;
    *token = (PtxToken){PTX_TOKEN_END, "", .line = lexer->line};
    if (lexer->rest == lexer->end)
        return;

    const char *start = lexer->rest++;
    bool is_valid = true;
    if (g_ascii_isdigit(*start)) {
        token->kind = PTX_TOKEN_INTEGER;
        scan_number(lexer);
    } else if (continues_name(*start) || *start == '%' || *start == '.') {
        token->kind = *start == '.' ? PTX_TOKEN_DIRECTIVE : PTX_TOKEN_NAME;
        scan_name(lexer);
    } else if (*start == '"') {
        token->kind = PTX_TOKEN_STRING;
        is_valid = scan_string(lexer);
    } else {
        token->kind = PTX_TOKEN_SYMBOL;
        is_valid = g_ascii_ispunct(*start);
        lexer->rest += (*start == '<' || *start == '>') && peek(lexer, 0) == *start;
    }
    g_string_append_len(g_string_truncate(lexer->spelling, 0), start, lexer->rest - start);
    token->text = g_string_chunk_insert_const(lexer->spellings, lexer->spelling->str);
    if (!is_valid || (token->kind == PTX_TOKEN_INTEGER && !evaluate_number(token)))
        ptx_fail(lexer, PTX_ERROR_SYNTAX);
}

void ptx_lexer_init(PtxLexer *lexer, const char *text, size_t length)
{
    /* PTX that is embedded in a program ends with zeros. */
    while (length > 0 && text[length - 1] == '\0')
        length--;
    *lexer = (PtxLexer){
        .rest = text,
        .end = text + length,
        .line = 1,
        .spelling = g_string_new(NULL),
        .spellings = g_string_chunk_new(4096),
    };
    advance(lexer);
}

void ptx_lexer_clear(PtxLexer *lexer)
{
    g_clear_error(&lexer->error);
    g_string_free(lexer->spelling, TRUE);
    g_string_chunk_free(lexer->spellings);
}

PtxToken ptx_take(PtxLexer *lexer)
{
    PtxToken token = lexer->token;
    advance(lexer);
    return token;
}

bool ptx_at(const PtxLexer *lexer, const char *text)
{
    return strcmp(lexer->token.text, text) == 0;
}

bool ptx_accept(PtxLexer *lexer, const char *text)
{
    bool is_next = ptx_at(lexer, text);
    if (is_next)
        advance(lexer);
    return is_next;
}

void ptx_expect(PtxLexer *lexer, const char *text)
{
    if (!ptx_accept(lexer, text))
        ptx_fail(lexer, PTX_ERROR_SYNTAX);
}

PtxToken ptx_expect_kind(PtxLexer *lexer, PtxTokenKind kind)
{
    if (lexer->token.kind != kind)
        ptx_fail(lexer, PTX_ERROR_SYNTAX);
    return ptx_take(lexer);
}

uint32_t ptx_expect_count(PtxLexer *lexer)
{
    if (lexer->token.kind == PTX_TOKEN_INTEGER && lexer->token.bits > UINT32_MAX)
        ptx_fail(lexer, PTX_ERROR_TOO_LARGE);
    return ptx_expect_kind(lexer, PTX_TOKEN_INTEGER).bits;
}

bool ptx_before(PtxLexer *lexer, const char *closing)
{
    if (lexer->token.kind == PTX_TOKEN_END)
        ptx_fail(lexer, PTX_ERROR_SYNTAX);
    return !lexer->error && !ptx_accept(lexer, closing);
}

void ptx_skip_past(PtxLexer *lexer, const char *text)
{
    while (ptx_before(lexer, text))
        advance(lexer);
}
