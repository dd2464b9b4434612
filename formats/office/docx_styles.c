#include "formats/office/docx_styles.h"

/* Converters shift whole lines by less than this. */
enum { LEAST_SHIFT_HALF_POINTS = 4 };

typedef struct {
    StyleSheet *sheet;
    Numbering *numbering;
    NamedStyle *open;
} DocxStyleReader;

void docx_style_read_property(TextStyle *style, const char *name, const char **attributes)
{
    const char *value = xml_attribute(attributes, "val");
    StyleSwitch on = style_switch(!xml_name_in(value, "0 false off"));
    if (g_str_equal(name, "vanish")) {
        style->hidden = on;
    } else if (xml_name_in(name, "strike dstrike")) {
        style->struck = MAX(style->struck, on);
    } else if (g_str_equal(name, "vertAlign")) {
        style->position = MAX(style->position, text_position_named(value));
    } else if (g_str_equal(name, "position")) {
        long shift = strtol(value, NULL, 10);
        if (shift >= LEAST_SHIFT_HALF_POINTS || shift <= -LEAST_SHIFT_HALF_POINTS)
            style->position = shift > 0 ? POSITION_RAISED : POSITION_LOWERED;
    }
}

static XmlStep on_open(void *data, const char *name, const char **attributes)
{
    DocxStyleReader *reader = data;
    numbering_read_style(reader->numbering, name, attributes);
    if (g_str_equal(name, "style"))
        reader->open = style_sheet_define(reader->sheet, xml_attribute(attributes, "styleId"));
    else if (reader->open && g_str_equal(name, "basedOn"))
        named_style_set_parent(reader->open, xml_attribute(attributes, "val"));
    else if (reader->open)
        docx_style_read_property(&reader->open->own, name, attributes);
    return xml_name_in(name, "styles style rPr pPr numPr") ? XML_ENTER : XML_SKIP;
}

bool docx_styles_read(const Package *package, StyleSheet *styles, Numbering *numbering,
                      GError **error)
{
    static const XmlHandler handler = {on_open};
    return !package_has(package, "word/styles.xml") ||
           package_parse(package, "word/styles.xml", &handler,
                         &(DocxStyleReader){styles, numbering}, error);
}
