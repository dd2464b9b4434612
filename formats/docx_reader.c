#include "formats/docx_reader.h"

#include "formats/docx_numbering.h"
#include "formats/flow.h"
#include "formats/margins.h"

enum { STYLE_BYTES = 64, SYMBOL_FONT_BASE = 0xF000 };

typedef struct {
    bool hidden, struck, raised;
} RunStyle;

typedef struct {
    BookBuilder *builder;
    Flow *flow;
    Numbering *numbering;

    bool in_properties, in_text;
    char style[STYLE_BYTES]; /* of the paragraph, like the next two */
    ListPlace place;
    bool deleted;
    RunStyle run;
    bool after_raised;
    int columns_spanned;
    GArray *operand_starts; /* of gsize: where the open parts of an equation begin in the text */
} Reader;

static void put(Reader *reader, const char *text)
{
    cell_text_append(flow_text(reader->flow), text, strlen(text));
}

static bool follows_digit(const Reader *reader)
{
    const GString *text = flow_text(reader->flow);
    return text->len && g_ascii_isdigit(text->str[text->len - 1]);
}

static void put_in_run(Reader *reader, const char *text, size_t length)
{
    if (reader->run.struck && !reader->run.hidden)
        book_builder_warn(reader->builder, "input.struck-out");
    if (reader->run.struck || reader->run.hidden || length == 0)
        return;
    if (reader->run.raised && !reader->after_raised && g_ascii_isdigit(*text))
        put(reader, "^");
    reader->after_raised = reader->run.raised;
    cell_text_append(flow_text(reader->flow), text, length);
}

static void on_text(void *data, const char *text, size_t length)
{
    Reader *reader = data;
    if (reader->in_text)
        put_in_run(reader, text, length);
}

/* Insert > Symbol gives a place in the Symbol font rather than a character. */
static const char *symbol(const char **attributes)
{
    static const struct {
        int code;
        const char *text;
    } known[] = {{0x25, "%"}, {0x2D, "-"}, {0x3D, "="}, {0xB4, "×"}, {0xBB, "≈"}, {0xD7, "·"}};
    long code = strtol(xml_attribute(attributes, "char"), NULL, 16) % SYMBOL_FONT_BASE;
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        if (known[i].code == code && xml_attribute_is(attributes, "font", "Symbol"))
            return known[i].text;
    return "\uFFFD";
}

/* The text that an empty element of a run stands for, or NULL. */
static const char *character_of(const char *name, const char **attributes)
{
    if (xml_name_in(name, "tab ptab"))
        return "\t";
    if (xml_name_in(name, "br cr"))
        return "\n";
    if (g_str_equal(name, "noBreakHyphen"))
        return "-";
    return g_str_equal(name, "sym") ? symbol(attributes) : NULL;
}

static XmlStep open_in_properties(Reader *reader, const char *name, const char **attributes)
{
    if (g_str_equal(name, "pStyle"))
        g_strlcpy(reader->style, xml_attribute(attributes, "val"), sizeof reader->style);
    else if (g_str_equal(name, "numId"))
        reader->place.list = xml_count(attributes, "val", -1);
    else if (g_str_equal(name, "ilvl"))
        reader->place.level = xml_count(attributes, "val", -1);
    else if (xml_name_in(name, "del moveFrom"))
        reader->deleted = true;
    return xml_name_in(name, "numPr rPr") ? XML_ENTER : XML_SKIP;
}

static void put_list_number(Reader *reader)
{
    g_autofree char *label =
        reader->deleted ? NULL : numbering_next(reader->numbering, reader->style, reader->place);
    if (label) {
        put(reader, label);
        put(reader, " ");
    }
}

static void read_run_property(RunStyle *run, const char *name, const char **attributes)
{
    const char *value = xml_attribute(attributes, "val");
    bool on = !xml_name_in(value, "0 false off");
    if (g_str_equal(name, "vanish"))
        run->hidden = on;
    else if (xml_name_in(name, "strike dstrike"))
        run->struck |= on;
    else if (g_str_equal(name, "vertAlign"))
        run->raised = g_str_equal(value, "superscript");
}

static void open_in_equation(Reader *reader, const char *name)
{
    static const struct {
        const char *name, *sign;
    } signs[] = {{"den", "/"}, {"sup", "^"}, {"sub", "_"}, {"rad", "√"}, {"d", "("}};
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        if (g_str_equal(name, signs[i].name))
            put(reader, signs[i].sign);
    if (g_str_equal(name, "f") && follows_digit(reader))
        put(reader, " ");
    if (xml_name_in(name, "num den sup sub"))
        g_array_append_val(reader->operand_starts, flow_text(reader->flow)->len);
}

/* "48" stays as it is, and "40+8" gets brackets. */
static void close_operand(Reader *reader)
{
    GArray *starts = reader->operand_starts;
    gsize start = g_array_index(starts, gsize, starts->len - 1);
    g_array_set_size(starts, starts->len - 1);
    GString *text = flow_text(reader->flow);
    for (gsize i = start; i < text->len; i++) {
        if (!g_ascii_isalnum(text->str[i]) && !strchr(".,% ", text->str[i])) {
            g_string_insert_c(text, (gssize)start, '(');
            put(reader, ")");
            return;
        }
    }
}

static XmlStep on_open(void *data, const char *name, const char **attributes)
{
    Reader *reader = data;
    if (book_builder_full(reader->builder))
        return XML_STOP;
    if (reader->in_properties)
        return open_in_properties(reader, name, attributes);
    /* A fallback repeats a text box for older programs. The others hold no text of today. */
    if (xml_name_in(name, "del moveFrom Fallback rPrChange tcPrChange sdtPr ctrlPr sectPr"))
        return XML_SKIP;

    const char *character = character_of(name, attributes);
    if (character) {
        put_in_run(reader, character, strlen(character));
    } else if (g_str_equal(name, "t")) {
        reader->in_text = true;
    } else if (g_str_equal(name, "r")) {
        reader->run = (RunStyle){0};
    } else if (g_str_equal(name, "p")) {
        flow_open_paragraph(reader->flow);
    } else if (g_str_equal(name, "pPr")) {
        reader->in_properties = true;
        reader->style[0] = '\0';
        reader->place = (ListPlace){-1, -1};
        reader->deleted = false;
    } else if (g_str_equal(name, "tr")) {
        flow_open_row(reader->flow);
    } else if (g_str_equal(name, "gridSpan")) {
        reader->columns_spanned = xml_count(attributes, "val", 1);
    } else if (g_str_equal(name, "gridBefore") && xml_count(attributes, "val", 0) > 0) {
        flow_close_cell(reader->flow, xml_count(attributes, "val", 0));
    } else if (xml_name_in(name, "blip imagedata object altChunk contentPart")) {
        book_builder_warn(reader->builder, "input.pictures");
    } else {
        read_run_property(&reader->run, name, attributes);
        open_in_equation(reader, name);
    }
    return XML_ENTER;
}

static void on_close(void *data, const char *name)
{
    Reader *reader = data;
    reader->in_text = false;
    if (g_str_equal(name, "pPr")) {
        reader->in_properties = false;
        put_list_number(reader);
    } else if (g_str_equal(name, "p")) {
        flow_close_paragraph(reader->flow);
    } else if (g_str_equal(name, "tc")) {
        flow_close_cell(reader->flow, reader->columns_spanned);
        reader->columns_spanned = 1;
    } else if (g_str_equal(name, "tr")) {
        flow_close_row(reader->flow);
    } else if (g_str_equal(name, "d")) {
        put(reader, ")");
    } else if (xml_name_in(name, "num den sup sub")) {
        close_operand(reader);
    }
}

/* A section has up to three of each. Word for the web gives the first no number. */
static void read_margins(const Package *package, BookBuilder *builder)
{
    static const char *const kinds[] = {"header", "footer"};
    enum { MAX_NUMBER = 9 };
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        for (int number = 0; number <= MAX_NUMBER; number++) {
            g_autofree char *part = number ? g_strdup_printf("word/%s%d.xml", kinds[i], number)
                                           : g_strdup_printf("word/%s.xml", kinds[i]);
            margins_read(package, part, builder);
        }
    }
}

bool docx_read(const Package *package, BookBuilder *builder, GError **error)
{
    static const XmlHandler handler = {on_open, on_close, on_text};
    if (!package_check_styles(package, "word/_rels/document.xml.rels", "/word", error))
        return false;
    read_margins(package, builder);
    g_autoptr(Numbering) numbering = numbering_read(package, error);
    g_autoptr(Flow) flow = flow_new(builder);
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(gsize));
    Reader reader = {builder, flow, numbering, .operand_starts = starts};
    /* Word for the web uses the second name. */
    const char *part =
        package_has(package, "word/document.xml") ? "word/document.xml" : "word/document2.xml";
    return numbering && package_parse(package, part, &handler, &reader, error);
}
