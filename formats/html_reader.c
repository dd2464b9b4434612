#include "formats/html_reader.h"

#include "formats/error.h"
#include "formats/flow.h"
#include "formats/xml_reader.h"

#define BLOCKS "p div li h1 h2 h3 h4 h5 h6 pre blockquote dt dd caption table"
#define UNCLOSED "br hr img col input meta link wbr source track"

typedef struct {
    BookBuilder *builder;
    Flow *flow;
    bool in_paragraph;
    int listing_depth;
    int columns_spanned;
} Reader;

/* Blocks nest, and text may stand outside all of them, so it is the text that opens a paragraph. */
static GString *paragraph_text(Reader *reader)
{
    if (!reader->in_paragraph)
        flow_open_paragraph(reader->flow);
    reader->in_paragraph = true;
    return flow_text(reader->flow);
}

static void end_paragraph(Reader *reader)
{
    if (reader->in_paragraph)
        flow_close_paragraph(reader->flow);
    reader->in_paragraph = false;
}

static void on_text(void *data, const char *text, size_t length)
{
    Reader *reader = data;
    for (const char *at = text; at < text + length; at++) {
        if (reader->listing_depth || !g_ascii_isspace(*at)) {
            cell_text_append(paragraph_text(reader), at, 1);
        } else if (reader->in_paragraph) {
            GString *line = paragraph_text(reader);
            if (line->len && !g_ascii_isspace(line->str[line->len - 1]))
                cell_text_append(line, " ", 1);
        }
    }
}

static XmlStep on_open(void *data, const char *name, const char **attributes)
{
    Reader *reader = data;
    if (book_builder_full(reader->builder))
        return XML_STOP;
    if (xml_name_in(name, "s strike del") ||
        strstr(xml_attribute(attributes, "style"), "line-through")) {
        book_builder_warn(reader->builder, "input.struck-out");
        return XML_SKIP;
    }
    if (xml_name_in(name, "img svg math object iframe video audio input textarea select")) {
        book_builder_warn(reader->builder, "input.pictures");
        return XML_SKIP;
    }
    if (xml_name_in(name, BLOCKS " tr td th"))
        end_paragraph(reader);

    if (g_str_equal(name, "tr"))
        flow_open_row(reader->flow);
    else if (xml_name_in(name, "td th"))
        reader->columns_spanned = xml_count(attributes, "colspan", 1);
    else if (xml_name_in(name, "br hr"))
        cell_text_append(paragraph_text(reader), "\n", 1);
    else if (g_str_equal(name, "sup"))
        cell_text_append(paragraph_text(reader), "^", 1);
    else if (g_str_equal(name, "ol"))
        book_builder_warn(reader->builder, "input.html-lists");
    reader->listing_depth += g_str_equal(name, "pre");
    return xml_name_in(name, "script style") ? XML_SKIP : XML_ENTER;
}

static void on_close(void *data, const char *name)
{
    Reader *reader = data;
    reader->listing_depth -= g_str_equal(name, "pre");
    if (xml_name_in(name, BLOCKS " body tr td th"))
        end_paragraph(reader);
    if (xml_name_in(name, "td th"))
        flow_close_cell(reader->flow, reader->columns_spanned);
    else if (g_str_equal(name, "tr"))
        flow_close_row(reader->flow);
}

static bool is_unclosed(const char *tag)
{
    char name[sizeof "source"] = "";
    size_t length = strspn(tag + 1, "abcdefghijklmnopqrstuvwxyz");
    if (length < sizeof name)
        memcpy(name, tag + 1, length);
    return xml_name_in(name, UNCLOSED);
}

/* Appends an entity that XML lacks, and returns its length; or 0. */
static size_t put_entity(GString *xml, const char *at)
{
    static const struct {
        const char *name, *text;
    } known[] = {{"&nbsp;", " "},  {"&ndash;", "–"}, {"&mdash;", "—"},
                 {"&minus;", "−"}, {"&times;", "×"}, {"&middot;", "·"},
                 {"&asymp;", "≈"}, {"&laquo;", "«"}, {"&raquo;", "»"}};
    for (size_t i = 0; *at == '&' && i < G_N_ELEMENTS(known); i++) {
        size_t length = strlen(known[i].name);
        if (strncmp(at, known[i].name, length) == 0) {
            g_string_append(xml, known[i].text);
            return length;
        }
    }
    return 0;
}

/* What an editor writes differs from XML only in tags such as <br>, and in a few entities. */
static GString *body_as_xml(const char *start, const char *end)
{
    GString *xml = g_string_sized_new(end - start);
    bool unclosed = false;
    for (const char *at = start; at < end; at++) {
        if (*at == '<')
            unclosed = is_unclosed(at);
        if (*at == '>' && unclosed && at[-1] != '/')
            g_string_append_c(xml, '/');
        unclosed &= *at != '>';

        size_t entity = put_entity(xml, at);
        if (entity)
            at += entity - 1;
        else
            g_string_append_c(xml, *at);
    }
    return xml;
}

bool html_read(const char *page, BookBuilder *builder, GError **error)
{
    static const XmlHandler handler = {on_open, on_close, on_text};
    const char *start = strstr(page, "<body"), *end = start ? g_strrstr(start, "</body>") : NULL;
    if (!end)
        return FAIL(error, "input.markup");
    g_autoptr(GString) xml = body_as_xml(start, end + strlen("</body>"));
    g_autoptr(Flow) flow = flow_new(builder);
    Reader reader = {builder, flow};
    g_autoptr(XmlReader) parser = xml_reader_new(&handler, &reader);
    return (xml_reader_feed(parser, xml->str, xml->len, NULL) &&
            xml_reader_feed(parser, NULL, 0, NULL)) ||
           FAIL(error, "input.markup");
}
