#include "formats/text/css.h"

#include "formats/office/xml_reader.h"

#define SPACES " \t\n\r\f"

enum { MAX_CLASSES = 32 };

TextStyle css_declarations(const char *text)
{
    TextStyle style = {0};
    g_autofree char *copy = g_ascii_strdown(text, -1);
    for (char *rest = copy, *value; (value = strsep(&rest, ";"));) {
        const char *property = g_strstrip(strsep(&value, ":"));
        if (!value)
            continue;
        g_strchug(value);
        if (xml_name_in(property, "display visibility"))
            style.hidden = MAX(style.hidden, style_switch(g_str_has_prefix(value, "none") ||
                                                          g_str_has_prefix(value, "hidden")));
        else if (xml_name_in(property, "text-decoration text-decoration-line"))
            style.struck = style_switch(strstr(value, "line-through"));
        else if (g_str_equal(property, "vertical-align"))
            style.position = text_position_named(value);
    }
    return style;
}

static void blank_comments(char *text)
{
    for (char *start; (start = strstr(text, "/*"));) {
        char *end = strstr(start + 2, "*/");
        text = end ? end + 2 : strchr(start, '\0');
        memset(start, ' ', text - start);
    }
}

static void add_rule(StyleSheet *rules, char *selectors, TextStyle said)
{
    for (char *selector; (selector = strsep(&selectors, ","));) {
        g_strstrip(selector);
        TextStyle all = text_style_over(style_sheet_find(rules, selector), said);
        NamedStyle *style = style_sheet_define(rules, selector);
        if (style)
            style->own = all;
    }
}

void css_add_rules(StyleSheet *rules, const char *text)
{
    g_autofree char *copy = g_strdup(text);
    blank_comments(copy);
    /* Word puts its rules inside an HTML comment. */
    char *start = copy + strspn(copy, SPACES "<!-"), *block = NULL;
    int depth = 0;
    for (char *at = start; *at; at++) {
        if (*at == '{' && depth++ == 0) {
            *at = '\0';
            block = at + 1;
        } else if (*at == '}' && depth > 0 && --depth == 0) {
            *at = '\0';
            if (!strchr(start, '@'))
                add_rule(rules, start, css_declarations(block));
            start = at + 1;
        } else if (*at == ';' && depth == 0) {
            start = at + 1;
        }
    }
}

TextStyle css_find(const StyleSheet *rules, const char *element, const char *classes)
{
    TextStyle style = style_sheet_find(rules, element);
    g_auto(GStrv) names = g_strsplit_set(classes, SPACES, MAX_CLASSES);
    for (char **name = names; *name; name++) {
        g_autofree char *selector = g_strconcat(element, ".", *name, NULL);
        style = text_style_over(style, style_sheet_find(rules, selector + strlen(element)));
        style = text_style_over(style, style_sheet_find(rules, selector));
    }
    return style;
}
