/* A template is parsed into a flat list of pieces: text, values and conditions. A condition holds
 * the index of the piece after its end, so expanding is one pass that jumps over what is false. */
#include "document/template.h"

#include "base/append.h"
#include "base/error.h"
#include "base/quote_text.h"
#include "document/doc.h"

enum { DEFAULT_DECIMALS = 4, SHOWN_TAG_CHARS = 30 };

typedef enum {
    PIECE_TEXT,
    PIECE_VALUE,
    PIECE_SHELL_WORD,
    PIECE_PLURAL,
    PIECE_IF,
    PIECE_UNLESS
} PieceType;

typedef struct {
    PieceType type;
    char *text; /* the template's own text, or the name of a value */
    int decimals;
    char **forms;
    guint end; /* of a condition: the first piece after it */
    int line;  /* where it starts, from 1 */
} Segment;

struct Template {
    GArray *pieces;
    int line; /* that the parser has come to */
};

static Segment *piece_at(const Template *template, guint index)
{
    return &g_array_index(template->pieces, Segment, index);
}

static Segment *add_piece(Template *template, PieceType type, const char *text, size_t length)
{
    Segment piece = {type, g_strndup(text, length), DEFAULT_DECIMALS, .line = template->line};
    g_array_append_val(template->pieces, piece);
    return piece_at(template, template->pieces->len - 1);
}

static size_t name_length(const char *text)
{
    const char *end = text;
    while (g_unichar_isalnum(g_utf8_get_char_validated(end, -1)) || *end == '_' || *end == '-')
        end = g_utf8_next_char(end);
    return end - text;
}

/* The innermost condition that has no end yet. */
static Segment *open_condition(const Template *template)
{
    for (guint i = template->pieces->len; i-- > 0;) {
        Segment *piece = piece_at(template, i);
        if ((piece->type == PIECE_IF || piece->type == PIECE_UNLESS) && piece->end == 0)
            return piece;
    }
    return NULL;
}

static bool fail_tag(const char *tag, GError **error)
{
    g_autofree char *valid = g_utf8_make_valid(tag, (gssize)strcspn(tag, "\n"));
    g_autofree char *shown =
        g_utf8_substring(valid, 0, MIN(g_utf8_strlen(valid, -1), SHOWN_TAG_CHARS));
    return FAIL(error, "template.bad-tag", ARG("tag", shown));
}

static bool parse_condition(Template *template, const char *tag, GError **error)
{
    const char *name = tag + 1;
    if (!*name || name[name_length(name)])
        return fail_tag(tag, error);
    if (*tag != '/') {
        add_piece(template, *tag == '#' ? PIECE_IF : PIECE_UNLESS, name, strlen(name));
        return true;
    }
    Segment *open = open_condition(template);
    if (!open || !g_str_equal(open->text, name))
        return FAIL(error, "template.bad-section", ARG("name", name));
    open->end = template->pieces->len;
    return true;
}

static bool parse_value(Template *template, const char *tag, GError **error)
{
    size_t length = name_length(tag);
    const char *rest = tag + length;
    if (length == 0)
        return fail_tag(tag, error);

    if (rest[0] == '\0')
        add_piece(template, PIECE_VALUE, tag, length);
    else if (rest[0] == ':' && g_ascii_isdigit(rest[1]) && rest[2] == '\0')
        add_piece(template, PIECE_VALUE, tag, length)->decimals = rest[1] - '0';
    else if (g_str_equal(rest, ":shell"))
        add_piece(template, PIECE_SHELL_WORD, tag, length);
    else if (rest[0] == '|' && rest[1] != '\0')
        add_piece(template, PIECE_PLURAL, tag, length)->forms = g_strsplit(rest + 1, "|", -1);
    else
        return fail_tag(tag, error);
    return true;
}

static int count_lines(const char *text)
{
    int count = 0;
    for (; (text = strchr(text, '\n')); text++)
        count++;
    return count;
}

static void add_text(Template *template, const char *start, const char *end)
{
    if (end > start)
        template->line += count_lines(add_piece(template, PIECE_TEXT, start, end - start)->text);
}

/* The start of the line when only spaces stand before `at` on it; else NULL. */
static const char *indent_start(const char *source, const char *at)
{
    while (at > source && (at[-1] == ' ' || at[-1] == '\t'))
        at--;
    return at == source || at[-1] == '\n' ? at : NULL;
}

static bool parse_pieces(Template *template, const char *source, GError **error)
{
    const char *at = source;
    for (const char *open; (open = strstr(at, "{{"));) {
        const char *close = strstr(open + 2, "}}");
        bool condition = open[2] == '#' || open[2] == '^' || open[2] == '/';
        /* A condition on a line of its own leaves no empty line, which would end a list. */
        const char *own_line =
            condition && close && close[2] == '\n' ? indent_start(source, open) : NULL;
        add_text(template, at, own_line ? own_line : open);
        if (!close)
            return fail_tag(open, error);

        g_autofree char *tag = g_strndup(open + 2, close - open - 2);
        if (!(condition ? parse_condition : parse_value)(template, tag, error))
            return false;
        at = close + (own_line ? 3 : 2);
        template->line += own_line != NULL;
    }
    add_text(template, at, at + strlen(at));

    const Segment *unclosed = open_condition(template);
    if (!unclosed)
        return true;
    template->line = unclosed->line;
    return FAIL(error, "template.bad-section", ARG("name", unclosed->text));
}

Template *template_parse_file(const char *source, int *line, GError **error)
{
    g_autoptr(Template) template = g_new(Template, 1);
    *template = (Template){g_array_new(FALSE, FALSE, sizeof(Segment)), 1};
    bool parsed = parse_pieces(template, source, error);
    *line = template->line;
    return parsed ? g_steal_pointer(&template) : NULL;
}

Template *template_parse(const char *source, GError **error)
{
    int line;
    return template_parse_file(source, &line, error);
}

void template_free(Template *template)
{
    if (!template)
        return;
    for (guint i = 0; i < template->pieces->len; i++) {
        g_free(piece_at(template, i)->text);
        g_strfreev(piece_at(template, i)->forms);
    }
    g_array_unref(template->pieces);
    g_free(template);
}

static bool uses_name(const Template *template, const char *name)
{
    for (guint i = 0; i < template->pieces->len; i++) {
        const Segment *piece = piece_at(template, i);
        if (piece->type != PIECE_TEXT && g_str_equal(piece->text, name))
            return true;
    }
    return false;
}

const char *template_extra_name(const Template *template, const Template *other)
{
    for (guint i = 0; i < template->pieces->len; i++) {
        const Segment *piece = piece_at(template, i);
        if (piece->type != PIECE_TEXT && !uses_name(other, piece->text))
            return piece->text;
    }
    return NULL;
}

int template_line_showing(const Template *template, const char *name)
{
    for (guint i = 0; i < template->pieces->len; i++) {
        const Segment *piece = piece_at(template, i);
        if (piece->type != PIECE_TEXT && piece->type != PIECE_PLURAL &&
            g_str_equal(piece->text, name))
            return piece->line;
    }
    return 0;
}

static const Arg *find_arg(const Arg *args, const char *name)
{
    for (const Arg *arg = args; arg->name; arg++)
        if (*arg->name == *name && g_str_equal(arg->name, name))
            return arg;
    return NULL;
}

const char *template_missing_name(const Template *template, const Arg *args, int *line)
{
    for (guint i = 0; i < template->pieces->len; i++) {
        const Segment *piece = piece_at(template, i);
        *line = piece->line;
        if (piece->type != PIECE_TEXT && !find_arg(args, piece->text))
            return piece->text;
    }
    return NULL;
}

static double number_of(const Arg *arg)
{
    return arg->type == ARG_INTEGER ? (double)arg->integer : arg->type == ARG_REAL ? arg->real : 0;
}

static bool is_true(const Arg *arg)
{
    switch (arg->type) {
    case ARG_TEXT:
        return arg->text && *arg->text;
    case ARG_MESSAGE:
        return arg->message;
    case ARG_DOC:
        return arg->doc && arg->doc->first;
    default:
        return number_of(arg) != 0;
    }
}

static void put_shell_word(GString *out, const Arg *arg, const TemplateFiller *filler)
{
    g_autofree char *word = arg->type == ARG_TEXT && arg->text ? quote_for_shell(arg->text) : NULL;
    Arg shown = word ? arg_text(arg->name, word) : *arg;
    filler->put(out, &shown, DEFAULT_DECIMALS, filler->data);
}

void template_expand(const Template *template, const Arg *args, const TemplateFiller *filler,
                     GString *out)
{
    for (guint i = 0; i < template->pieces->len;) {
        const Segment *piece = piece_at(template, i++);
        const Arg *arg = piece->type == PIECE_TEXT ? NULL : find_arg(args, piece->text);
        switch (piece->type) {
        case PIECE_TEXT:
            for (int line = filler->keeps_lines ? count_lines(out->str) + 1 : piece->line;
                 line < piece->line; line++)
                g_string_append_c(out, '\n');
            append_string(out, piece->text);
            break;
        case PIECE_VALUE:
            if (arg)
                filler->put(out, arg, piece->decimals, filler->data);
            break;
        case PIECE_SHELL_WORD:
            if (arg)
                put_shell_word(out, arg, filler);
            break;
        case PIECE_PLURAL: {
            int form = filler->plural_form(arg ? number_of(arg) : 0);
            append_string(out, piece->forms[MIN(form, (int)g_strv_length(piece->forms) - 1)]);
            break;
        }
        case PIECE_IF:
        case PIECE_UNLESS:
            if ((arg && is_true(arg)) != (piece->type == PIECE_IF))
                i = piece->end;
            break;
        }
    }
}
