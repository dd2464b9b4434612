#include "formats/office/odf.h"

#include "base/error.h"

typedef struct {
    StyleSheet *sheet;
    NamedStyle *open;
} StyleReader;

typedef struct {
    const XmlHandler *handler;
    void *data;
} StyleFilter;

static char *style_key(const char *family, const char *name)
{
    return g_strconcat(family, ":", name, NULL);
}

TextStyle odf_style(const StyleSheet *styles, const char *family, const char *name)
{
    g_autofree char *key = *name ? style_key(family, name) : NULL;
    return style_sheet_find(styles, key);
}

/* "super 58%", or how far the text is shifted: "-33% 58%". */
static TextPosition position_of(const char *value)
{
    const double least_percent = 15;
    double shift = g_ascii_strtod(value, NULL);
    if (ABS(shift) >= least_percent)
        return shift > 0 ? POSITION_RAISED : POSITION_LOWERED;
    return text_position_named(value);
}

static void read_properties(TextStyle *style, const char **attributes)
{
    const char *line = xml_attribute(attributes, "text-line-through-style");
    const char *type = xml_attribute(attributes, "text-line-through-type");
    const char *position = xml_attribute(attributes, "text-position");
    const char *display = xml_attribute(attributes, "display");
    if (*line || *type)
        style->struck = style_switch(!g_str_equal(line, "none") && !g_str_equal(type, "none"));
    if (*position)
        style->position = position_of(position);
    if (*display)
        style->hidden = style_switch(xml_name_in(display, "none false"));
}

static XmlStep open_in_styles(void *data, const char *name, const char **attributes)
{
    StyleReader *reader = data;
    if (g_str_equal(name, "style")) {
        const char *family = xml_attribute(attributes, "family");
        g_autofree char *key = style_key(family, xml_attribute(attributes, "name"));
        g_autofree char *parent = style_key(family, xml_attribute(attributes, "parent-style-name"));
        reader->open = style_sheet_define(reader->sheet, key);
        if (reader->open)
            named_style_set_parent(reader->open, parent);
    } else if (reader->open && xml_name_in(name, "text-properties table-properties")) {
        read_properties(&reader->open->own, attributes);
    }
    return XML_ENTER;
}

static void close_in_styles(void *data, const char *name)
{
    if (g_str_equal(name, "style"))
        ((StyleReader *)data)->open = NULL;
}

static XmlStep open_until_body(void *data, const char *name, const char **attributes)
{
    const StyleFilter *filter = data;
    return xml_name_in(name, "body master-styles")
               ? XML_STOP
               : filter->handler->open(filter->data, name, attributes);
}

static void close_until_body(void *data, const char *name)
{
    const StyleFilter *filter = data;
    if (filter->handler->close)
        filter->handler->close(filter->data, name);
}

bool odf_parse_styles(const Package *package, const XmlHandler *handler, void *data, GError **error)
{
    static const XmlHandler until_body = {open_until_body, close_until_body};
    StyleFilter filter = {handler, data};
    return (!package_has(package, "styles.xml") ||
            package_parse(package, "styles.xml", &until_body, &filter, error)) &&
           package_parse(package, "content.xml", &until_body, &filter, error);
}

typedef struct {
    bool encrypted, lists_styles;
} Manifest;

static XmlStep open_in_manifest(void *data, const char *name, const char **attributes)
{
    Manifest *manifest = data;
    manifest->encrypted |= g_str_equal(name, "encryption-data");
    manifest->lists_styles |= xml_attribute_is(attributes, "full-path", "styles.xml");
    return XML_ENTER;
}

bool odf_read_styles(const Package *package, StyleSheet *styles, GError **error)
{
    static const XmlHandler in_manifest = {open_in_manifest};
    static const XmlHandler in_styles = {open_in_styles, close_in_styles};
    Manifest manifest = {0};
    package_parse(package, "META-INF/manifest.xml", &in_manifest, &manifest, NULL);
    if (manifest.encrypted)
        return FAIL(error, "input.password");
    if (manifest.lists_styles && !package_has(package, "styles.xml"))
        return FAIL(error, "input.damaged");
    return odf_parse_styles(package, &in_styles, &(StyleReader){styles}, error);
}

const char *odf_white_space(const char *name)
{
    if (g_str_equal(name, "s"))
        return " ";
    if (g_str_equal(name, "tab"))
        return "\t";
    return g_str_equal(name, "line-break") ? "\n" : "";
}
