/* The body is streamed into a Flow. A paragraph (<w:p>) is made of runs (<w:r>), each with its
 * own look. Open paragraphs form a stack, since a text box has paragraphs inside another.
 * Equations, list numbers and styles have modules of their own; headers and footers are separate
 * parts. */
#include "formats/office/docx_reader.h"

#include "document/paper_field.h"
#include "formats/flow.h"
#include "formats/office/docx_numbering.h"
#include "formats/office/docx_styles.h"
#include "formats/office/equation.h"
#include "formats/office/margins.h"

/* A fallback repeats a text box for older programs. The others hold a width, or no current text. */
#define UNREAD "tcW del moveFrom Fallback rPrChange tcPrChange sdtEndPr ctrlPr sectPr rt"
#define PICTURES "blip imagedata object altChunk contentPart chart relIds"

enum { STYLE_BYTES = 64, FIELD_CODE_BYTES = 64, SYMBOL_FONT_BASE = 0xF000 };

typedef struct {
    char style[STYLE_BYTES];
    ListPlace place;
    size_t start;   /* in the flow's text */
    bool runs_on;   /* its mark is deleted or hidden, so the next paragraph is the rest of it */
    bool is_closed; /* and it waits for that one */
    bool has_paper_field;
} DocxParagraph;

typedef struct {
    BookBuilder *builder;
    Flow *flow;
    Numbering *numbering;
    StyleSheet *styles;
    Equation *equation;

    enum { IN_BODY, IN_PARAGRAPH_PROPERTIES, IN_CONTROL_PROPERTIES } part;
    bool in_text, in_field_code;
    GString *field_code; /* the start of the last field's instruction */
    GArray *paragraphs;  /* the open ones: a text box has its own */
    TextStyle run_base, run;
    int columns_spanned;
    int control_depth, placeholder_depth; /* the second is 0 unless a control shows one */
} DocxReader;

static DocxParagraph *open_paragraph(const DocxReader *reader)
{
    GArray *open = reader->paragraphs;
    return open->len ? &g_array_index(open, DocxParagraph, open->len - 1) : NULL;
}

static TextStyle run_style(const DocxReader *reader)
{
    TextStyle style = text_style_over(reader->run_base, reader->run);
    if (reader->placeholder_depth)
        style.hidden = STYLE_ON;
    return style;
}

static void put(DocxReader *reader, const char *text, size_t length)
{
    if (equation_is_open(reader->equation))
        equation_put(reader->equation, run_style(reader), text, length);
    else
        flow_put(reader->flow, run_style(reader), text, length);
}

static void on_text(void *data, const char *text, size_t length)
{
    DocxReader *reader = data;
    if (reader->in_text)
        put(reader, text, length);
    else if (reader->in_field_code && reader->field_code->len < FIELD_CODE_BYTES)
        g_string_append_len(reader->field_code, text, (gssize)length);
}

/* Word's oldest equations are fields, such as EQ \f(48;64). They have no text to read. */
static void mark_equation_field(DocxReader *reader, const char *code)
{
    if (g_ascii_strncasecmp(code + strspn(code, " "), "EQ ", strlen("EQ ")) == 0)
        flow_put_picture(reader->flow, run_style(reader));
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

static void start_paragraph(DocxReader *reader)
{
    const DocxParagraph *last = open_paragraph(reader);
    if (!last || !last->is_closed) {
        flow_open_paragraph(reader->flow);
        DocxParagraph fresh = {.start = flow_text(reader->flow)->len};
        g_array_append_val(reader->paragraphs, fresh);
    }
    DocxParagraph *paragraph = open_paragraph(reader);
    *paragraph = (DocxParagraph){.place = {-1, -1}, .start = paragraph->start};
}

/* Ends a paragraph that has been closed, even if it waits for another. */
static void finish_paragraph(DocxReader *reader)
{
    const DocxParagraph *paragraph = open_paragraph(reader);
    if (!paragraph || !paragraph->is_closed)
        return;
    flow_close_paragraph(reader->flow);
    g_array_set_size(reader->paragraphs, reader->paragraphs->len - 1);
}

static void close_paragraph(DocxReader *reader)
{
    finish_paragraph(reader); /* one inside it */
    DocxParagraph *paragraph = open_paragraph(reader);
    paragraph->is_closed = true;
    if (!paragraph->runs_on)
        finish_paragraph(reader);
}

static XmlStep open_in_paragraph_properties(DocxParagraph *paragraph, const char *name,
                                            const char **attributes)
{
    TextStyle mark = {0};
    docx_style_read_property(&mark, name, attributes);
    if (g_str_equal(name, "pStyle"))
        g_strlcpy(paragraph->style, xml_attribute(attributes, "val"), STYLE_BYTES);
    else if (g_str_equal(name, "numId"))
        paragraph->place.list = xml_count(attributes, "val", -1);
    else if (g_str_equal(name, "ilvl"))
        paragraph->place.level = xml_count(attributes, "val", -1);
    else if (xml_name_in(name, "del moveFrom") || mark.hidden == STYLE_ON)
        paragraph->runs_on = true;
    return xml_name_in(name, "numPr rPr") ? XML_ENTER : XML_SKIP;
}

static void put_list_number(DocxReader *reader)
{
    const DocxParagraph *paragraph = open_paragraph(reader);
    if (paragraph->runs_on)
        return;
    g_autofree char *label = numbering_next(reader->numbering, paragraph->style, paragraph->place);
    GString *text = flow_text(reader->flow);
    if (label && paragraph->start <= text->len) {
        g_string_insert_c(text, (gssize)paragraph->start, ' ');
        g_string_insert(text, (gssize)paragraph->start, label);
    }
}

static XmlStep open_in_control_properties(DocxReader *reader, const char *name,
                                          const char **attributes)
{
    const char *value = xml_attribute(attributes, "val");
    const DocxParagraph *paragraph = open_paragraph(reader);
    /* Google Docs wraps ordinary text in controls of its own. */
    if (g_str_equal(name, "tag") && !g_str_has_prefix(value, "goog_"))
        flow_put_field(reader->flow, value);
    /* An editor may leave the flag on a field that is filled in. The paper's need no flag. */
    if (g_str_equal(name, "showingPlcHdr") && !xml_name_in(value, "0 false off") &&
        !reader->placeholder_depth && !(paragraph && paragraph->has_paper_field))
        reader->placeholder_depth = reader->control_depth;
    return XML_SKIP;
}

static void open_in_run(DocxReader *reader, const char *name, const char **attributes)
{
    const DocxParagraph *paragraph = open_paragraph(reader);
    if (g_str_equal(name, "r")) {
        reader->run_base = style_sheet_find(reader->styles, paragraph ? paragraph->style : NULL);
        reader->run = (TextStyle){0};
    } else if (g_str_equal(name, "rStyle")) {
        TextStyle named = style_sheet_find(reader->styles, xml_attribute(attributes, "val"));
        reader->run_base = text_style_over(reader->run_base, named);
    } else if (g_str_equal(name, "t")) {
        reader->in_text = true;
    } else if (g_str_equal(name, "instrText")) {
        reader->in_field_code = true;
    } else if (g_str_equal(name, "fldChar")) {
        mark_equation_field(reader, reader->field_code->str);
        g_string_truncate(reader->field_code, 0);
    } else if (g_str_equal(name, "fldSimple")) {
        mark_equation_field(reader, xml_attribute(attributes, "instr"));
    } else {
        docx_style_read_property(&reader->run, name, attributes);
    }
}

static void open_in_body(DocxReader *reader, const char *name, const char **attributes)
{
    DocxParagraph *paragraph = open_paragraph(reader);
    if (g_str_equal(name, "p")) {
        start_paragraph(reader);
    } else if (g_str_equal(name, "pPr") && paragraph) {
        reader->part = IN_PARAGRAPH_PROPERTIES;
    } else if (g_str_equal(name, "sdt")) {
        reader->control_depth++;
    } else if (g_str_equal(name, "sdtPr")) {
        reader->part = IN_CONTROL_PROPERTIES;
    } else if (g_str_equal(name, "bookmarkStart") && paragraph) {
        const char *tag = paper_field_tag(xml_attribute(attributes, "name"));
        paragraph->has_paper_field |= *tag != '\0';
        flow_put_field(reader->flow, tag);
    } else if (g_str_equal(name, "tr")) {
        finish_paragraph(reader);
        flow_open_row(reader->flow);
    } else if (g_str_equal(name, "gridSpan")) {
        reader->columns_spanned = xml_count(attributes, "val", 1);
    } else if (g_str_equal(name, "gridBefore") && xml_count(attributes, "val", 0) > 0) {
        flow_close_cell(reader->flow, xml_count(attributes, "val", 0));
    }
}

static XmlStep on_open(void *data, const char *name, const char **attributes)
{
    DocxReader *reader = data;
    if (book_builder_full(reader->builder))
        return XML_STOP;
    if (reader->part == IN_PARAGRAPH_PROPERTIES)
        return open_in_paragraph_properties(open_paragraph(reader), name, attributes);
    if (reader->part == IN_CONTROL_PROPERTIES)
        return open_in_control_properties(reader, name, attributes);
    if (xml_name_in(name, UNREAD))
        return XML_SKIP;
    if (xml_name_in(name, PICTURES)) {
        flow_put_picture(reader->flow, run_style(reader));
        return XML_SKIP;
    }
    const char *character = character_of(name, attributes);
    if (character) {
        put(reader, character, strlen(character));
        return XML_SKIP;
    }

    open_in_run(reader, name, attributes);
    if (equation_is_open(reader->equation) || xml_name_in(name, "oMath oMathPara"))
        equation_open(reader->equation, name, attributes);
    else
        open_in_body(reader, name, attributes);
    return XML_ENTER;
}

static void close_in_body(DocxReader *reader, const char *name)
{
    if (xml_name_in(name, "tc txbxContent body"))
        finish_paragraph(reader);
    if (g_str_equal(name, "p")) {
        close_paragraph(reader);
    } else if (g_str_equal(name, "r")) {
        reader->run_base = reader->run = (TextStyle){0};
    } else if (g_str_equal(name, "sdt")) {
        if (reader->placeholder_depth == reader->control_depth--)
            reader->placeholder_depth = 0;
    } else if (g_str_equal(name, "tc")) {
        flow_close_cell(reader->flow, reader->columns_spanned);
        reader->columns_spanned = 1;
    } else if (g_str_equal(name, "tr")) {
        flow_close_row(reader->flow);
    }
}

static void on_close(void *data, const char *name)
{
    DocxReader *reader = data;
    reader->in_text = reader->in_field_code = false;
    if (equation_is_open(reader->equation)) {
        const char *text = equation_close(reader->equation);
        if (text)
            flow_put_apart(reader->flow, (TextStyle){0}, text);
    } else if (reader->part == IN_BODY) {
        close_in_body(reader, name);
    } else if (xml_name_in(name, "pPr sdtPr")) {
        if (reader->part == IN_PARAGRAPH_PROPERTIES)
            put_list_number(reader);
        reader->part = IN_BODY;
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
    g_autoptr(StyleSheet) styles = style_sheet_new();
    if (!package_check_styles(package, "word/_rels/document.xml.rels", "/word", error))
        return false;
    g_autoptr(Numbering) numbering = numbering_read(package, error);
    if (!numbering || !docx_styles_read(package, styles, numbering, error))
        return false;
    read_margins(package, builder);
    g_autoptr(Flow) flow = flow_new(builder);
    g_autoptr(Equation) equation = equation_new();
    g_autoptr(GArray) paragraphs = g_array_new(FALSE, FALSE, sizeof(DocxParagraph));
    g_autoptr(GString) field_code = g_string_new(NULL);
    DocxReader reader = {
        .builder = builder,
        .flow = flow,
        .numbering = numbering,
        .styles = styles,
        .equation = equation,
        .field_code = field_code,
        .paragraphs = paragraphs,
    };
    /* Word for the web uses the second name. */
    const char *part =
        package_has(package, "word/document.xml") ? "word/document.xml" : "word/document2.xml";
    return package_parse(package, part, &handler, &reader, error);
}
