#include "formats/text/gift_text.h"

static const struct {
    const char *prefix;
    GiftFormat format;
} prefixes[] = {
    {"[moodle]", GIFT_AUTO},
    {"[html]", GIFT_HTML},
    {"[plain]", GIFT_PLAIN},
    {"[markdown]", GIFT_PLAIN},
};

static const struct {
    const char *name;
    gunichar character;
} entities[] = {
    {"lt", '<'},       {"gt", '>'},       {"amp", '&'},      {"quot", '"'},      {"apos", '\''},
    {"nbsp", 0xA0},    {"laquo", 0xAB},   {"raquo", 0xBB},   {"ndash", 0x2013},  {"mdash", 0x2014},
    {"lsquo", 0x2018}, {"rsquo", 0x2019}, {"ldquo", 0x201C}, {"rdquo", 0x201D},  {"bdquo", 0x201E},
    {"times", 0xD7},   {"divide", 0xF7},  {"minus", 0x2212}, {"plusmn", 0xB1},   {"middot", 0xB7},
    {"le", 0x2264},    {"ge", 0x2265},    {"ne", 0x2260},    {"asymp", 0x2248},  {"rarr", 0x2192},
    {"larr", 0x2190},  {"micro", 0xB5},   {"mu", 0x3BC},     {"hellip", 0x2026}, {"deg", 0xB0},
    {"sup2", 0xB2},    {"sup3", 0xB3},
};

static const char *const line_tags[] = {"p",  "div", "li", "tr", "pre", "h1",
                                        "h2", "h3",  "h4", "h5", "h6",  NULL};
static const char *const picture_tags[] = {"img",    "svg",    "math",  "video",
                                           "iframe", "object", "audio", NULL};

static bool is_escape(const char *text)
{
    return text[0] == '\\' && text[1] && strchr("\\:#={}~n", text[1]);
}

const char *gift_text_find(const char *text, const char *mark)
{
    size_t length = strlen(mark);
    for (const char *at = text; *at; at += is_escape(at) ? 2 : 1)
        if (strncmp(at, mark, length) == 0)
            return at;
    return NULL;
}

char *gift_text_cut(char *text, const char *mark)
{
    char *at = (char *)gift_text_find(text, mark);
    if (!at)
        return NULL;
    *at = '\0';
    return at + strlen(mark);
}

static const char *skip_prefix(const char *source, GiftFormat *format)
{
    while (g_ascii_isspace(*source))
        source++;
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++) {
        if (g_str_has_prefix(source, prefixes[i].prefix)) {
            *format = prefixes[i].format;
            return source + strlen(prefixes[i].prefix);
        }
    }
    return source;
}

GiftFormat gift_text_format(const char *source, GiftFormat inherited)
{
    skip_prefix(source, &inherited);
    return inherited;
}

static char *unescape(const char *source)
{
    GString *out = g_string_new(NULL);
    for (const char *at = source; *at; at++) {
        bool escaped = is_escape(at);
        at += escaped;
        g_string_append_c(out, escaped && *at == 'n' ? '\n' : *at);
    }
    return g_string_free(out, FALSE);
}

/* 0 when `name`, the text between "&" and ";", is not known. */
static gunichar entity_character(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(entities); i++)
        if (g_str_equal(name, entities[i].name))
            return entities[i].character;
    if (name[0] != '#')
        return 0;
    bool hex = g_ascii_tolower(name[1]) == 'x';
    guint64 code = 0;
    g_ascii_string_to_unsigned(name + 1 + hex, hex ? 16 : 10, ' ', G_MAXINT32, &code, NULL);
    return g_unichar_validate((gunichar)code) ? (gunichar)code : 0;
}

/* This and put_tag() return how many bytes they have read: 0 when the text is not theirs. */
static size_t put_entity(GString *out, const char *text)
{
    size_t length = strcspn(text + 1, "; &");
    g_autofree char *name = g_strndup(text + 1, length);
    gunichar character = text[length + 1] == ';' ? entity_character(name) : 0;
    if (!character)
        return 0;
    g_string_append_unichar(out, character == 0xA0 ? ' ' : character);
    return length + 2;
}

static bool at_line_start(const GString *out)
{
    return out->len == 0 || out->str[out->len - 1] == '\n';
}

static void end_line(GString *out)
{
    while (out->len > 0 && out->str[out->len - 1] == ' ')
        g_string_truncate(out, out->len - 1);
    if (!at_line_start(out))
        g_string_append_c(out, '\n');
}

typedef struct {
    GString *out;
    bool in_listing;
    bool has_picture;
} Html;

static size_t put_tag(Html *html, const char *text)
{
    if (g_str_has_prefix(text, "<!--")) {
        const char *end = strstr(text, "-->");
        return end ? (size_t)(end + strlen("-->") - text) : strlen(text);
    }
    bool closing = text[1] == '/';
    const char *start = text + 1 + closing;
    size_t length = strcspn(start, "<>");
    if (!g_ascii_isalpha(*start) || start[length] != '>')
        return 0;
    /* A launch such as kernel<<<grid, block>>> typed straight into the HTML is not a tag. */
    if (g_str_has_prefix(start + length, ">>>"))
        return 0;

    g_autofree char *name = g_ascii_strdown(start, (gssize)strcspn(start, " \t\n/>"));
    if (g_str_equal(name, "pre"))
        html->in_listing = !closing;
    if (g_strv_contains(picture_tags, name))
        html->has_picture = true;
    else if (g_str_equal(name, "br") || g_strv_contains(line_tags, name))
        end_line(html->out);
    else if (closing && (g_str_equal(name, "td") || g_str_equal(name, "th")))
        g_string_append_c(html->out, ' ');
    else if (!closing && g_str_equal(name, "sup")) /* or 2<sup>10</sup> would be 210 */
        g_string_append_c(html->out, '^');
    else if (!closing && g_str_equal(name, "sub"))
        g_string_append_c(html->out, '_');
    return (size_t)(start + length + 1 - text);
}

static void put_space(GString *out)
{
    if (!at_line_start(out) && out->str[out->len - 1] != ' ')
        g_string_append_c(out, ' ');
}

static char *strip_html(const char *text, bool keep_spaces, bool *has_picture)
{
    Html html = {g_string_new(NULL)};
    while (*text) {
        size_t length = 0;
        if (*text == '<')
            length = put_tag(&html, text);
        else if (*text == '&')
            length = put_entity(html.out, text);

        if (length > 0) {
            text += length;
        } else if (g_ascii_isspace(*text) && !keep_spaces && !html.in_listing) {
            put_space(html.out);
            text++;
        } else {
            g_string_append_c(html.out, *text++);
        }
    }
    *has_picture |= html.has_picture;
    return g_string_free(html.out, FALSE);
}

/* Questions on C++ are full of angle brackets, so an opening tag alone proves nothing. */
static bool looks_like_html(const char *text)
{
    return g_regex_match_simple("</[a-z][a-z0-9]*>|<br\\s*/?>|<img\\s|&(lt|gt|amp|nbsp|quot);",
                                text, G_REGEX_CASELESS, 0);
}

char *gift_text_plain(const char *source, GiftFormat inherited, bool *has_picture)
{
    GiftFormat format = inherited;
    g_autofree char *text = unescape(skip_prefix(source, &format));
    if (format == GIFT_HTML || (format == GIFT_AUTO && looks_like_html(text)))
        return g_strstrip(strip_html(text, format == GIFT_AUTO, has_picture));
    return g_strdup(g_strstrip(text));
}
