#include "formats/text_style.h"

#include "base/limits.h"

enum { MAX_STYLES = 100000, MAX_ANCESTORS = 20 };

struct StyleSheet {
    GHashTable *styles; /* of NamedStyle, by name */
};

void cell_text_append(GString *text, const char *piece, size_t length)
{
    if (text->len <= LIMIT_CELL_BYTES)
        g_string_append_len(text, piece, (gssize)MIN(length, LIMIT_CELL_BYTES + 1));
}

StyleSwitch style_switch(bool on)
{
    return on ? STYLE_ON : STYLE_OFF;
}

TextPosition text_position_named(const char *name)
{
    if (g_str_has_prefix(name, "super"))
        return POSITION_RAISED;
    return g_str_has_prefix(name, "sub") ? POSITION_LOWERED : POSITION_LEVEL;
}

TextStyle text_style_over(TextStyle beneath, TextStyle above)
{
    return (TextStyle){
        .hidden = above.hidden ? above.hidden : beneath.hidden,
        .struck = above.struck ? above.struck : beneath.struck,
        .position = above.position ? above.position : beneath.position,
    };
}

bool text_ends_in_digit(const GString *text)
{
    const char *end = text->str + text->len;
    while (end && end > text->str && end[-1] == *STRUCK_END)
        end = memrchr(text->str, *STRUCK_START, end - text->str);
    return end && end > text->str && g_ascii_isdigit(end[-1]);
}

bool text_has_meaning(const char *text)
{
    while (text && *text == *STRUCK_START) {
        text = strchr(text, *STRUCK_END);
        text = text ? text + 1 : NULL;
    }
    return text && *text;
}

/* A tab or a line break still parts cells and lines when it is struck out. */
static void append_struck(GString *text, const char *piece, size_t length)
{
    for (const char *at = piece; at < piece + length; at++) {
        if (*at == *STRUCK_START || *at == *STRUCK_END)
            continue;
        if (*at == '\t' || *at == '\n') {
            cell_text_append(text, at, 1);
            continue;
        }
        if (text->len && text->str[text->len - 1] == *STRUCK_END)
            g_string_truncate(text, text->len - 1);
        else
            cell_text_append(text, STRUCK_START, 1);
        cell_text_append(text, (char[]){*at, *STRUCK_END}, 2);
    }
}

/* "10", "-1" or "n", unlike the ending of "8th". */
static bool is_exponent(const char *piece, size_t length)
{
    const char minus[] = "−";
    return g_ascii_isdigit(*piece) || *piece == '(' || (length == 1 && g_ascii_isalpha(*piece)) ||
           ((*piece == '-' || *piece == '+') && (length == 1 || g_ascii_isdigit(piece[1]))) ||
           (length >= strlen(minus) && memcmp(piece, minus, strlen(minus)) == 0);
}

/* What stands before a piece whose position is not that of the one before it. */
static const char *position_sign(const GString *text, TextPosition position, const char *piece,
                                 size_t length)
{
    if (position == POSITION_RAISED)
        return is_exponent(piece, length) ? "^" : "";
    if (!g_ascii_isdigit(*piece))
        return "";
    if (position == POSITION_LOWERED)
        return "_";
    return text_ends_in_digit(text) ? " " : "";
}

void text_style_append(GString *text, TextPosition *last, TextStyle style, const char *piece,
                       size_t length)
{
    if (style.hidden == STYLE_ON || length == 0)
        return;
    if (style.struck == STYLE_ON) {
        append_struck(text, piece, length);
        return;
    }
    TextPosition position = style.position == POSITION_LEVEL ? POSITION_UNSAID : style.position;
    if (position != *last) {
        const char *sign = position_sign(text, position, piece, length);
        cell_text_append(text, sign, strlen(sign));
    }
    *last = position;
    cell_text_append(text, piece, length);
}

void named_style_set_parent(NamedStyle *style, const char *name)
{
    g_free(style->parent);
    style->parent = g_strdup(name);
}

static void named_style_free(void *data)
{
    NamedStyle *style = data;
    g_free(style->parent);
    g_free(style);
}

StyleSheet *style_sheet_new(void)
{
    StyleSheet *sheet = g_new(StyleSheet, 1);
    sheet->styles = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, named_style_free);
    return sheet;
}

void style_sheet_free(StyleSheet *sheet)
{
    if (!sheet)
        return;
    g_hash_table_unref(sheet->styles);
    g_free(sheet);
}

NamedStyle *style_sheet_define(StyleSheet *sheet, const char *name)
{
    if (g_hash_table_size(sheet->styles) == MAX_STYLES)
        return NULL;
    NamedStyle *style = g_new0(NamedStyle, 1);
    g_hash_table_insert(sheet->styles, g_strdup(name), style);
    return style;
}

TextStyle style_sheet_find(const StyleSheet *sheet, const char *name)
{
    TextStyle found = {0};
    for (int i = 0; name && *name && i < MAX_ANCESTORS; i++) {
        const NamedStyle *style = g_hash_table_lookup(sheet->styles, name);
        if (!style)
            break;
        found = text_style_over(style->own, found);
        name = style->parent;
    }
    return found;
}
