#include "formats/odf_reader.h"

#include "formats/cell_number.h"
#include "formats/error.h"
#include "formats/flow.h"
#include "formats/limits.h"
#include "formats/margins.h"

/* What is said beside the text rather than in it. */
#define ASIDES "annotation tracked-changes note ruby-text title desc forms scripts"

typedef struct {
    int column, repeats;
    Cell cell;
} CellRun;

typedef struct {
    BookBuilder *builder;
    GHashTable *hidden_styles;
    const char *style; /* the table style being read */

    int row, row_repeats;
    GArray *runs; /* of CellRun: the open row's cells, which it may repeat */
    CellRun run;  /* its `cell.text` is NULL unless the attributes gave the value */
    bool in_cell, in_paragraph;
    GString *shown, *value;
} SheetReader;

typedef struct {
    BookBuilder *builder;
    Flow *flow;
    int paragraph_depth;
} TextReader;

static XmlStep find_encryption(void *data, const char *name, const char **attributes G_GNUC_UNUSED)
{
    *(bool *)data |= g_str_equal(name, "encryption-data");
    return XML_ENTER;
}

static bool read_content(const Package *package, const XmlHandler *handler, void *reader,
                         GError **error)
{
    static const XmlHandler manifest = {find_encryption};
    bool encrypted = false;
    package_parse(package, "META-INF/manifest.xml", &manifest, &encrypted, NULL);
    if (encrypted)
        return FAIL(error, "input.password");
    return package_parse(package, "content.xml", handler, reader, error);
}

static void put_white_space(GString *text, const char *name)
{
    if (g_str_equal(name, "s"))
        cell_text_append(text, " ", 1);
    else if (g_str_equal(name, "tab"))
        cell_text_append(text, "\t", 1);
    else if (g_str_equal(name, "line-break"))
        cell_text_append(text, "\n", 1);
}

static Cell value_of(const char **attributes, GString *text)
{
    const char *type = xml_attribute(attributes, "value-type");
    if (xml_attribute_is(attributes, "value-type", "error"))
        return (Cell){CELL_LOST};
    if (xml_name_in(type, "float currency percentage")) {
        NumberFormat format = {g_str_equal(type, "percentage") ? NUMBER_PERCENT : NUMBER_PLAIN};
        return cell_from_digits(xml_attribute(attributes, "value"), format, text);
    }
    if (g_str_equal(type, "date"))
        return cell_from_iso_date(xml_attribute(attributes, "date-value"), text);
    if (g_str_equal(type, "boolean"))
        return (Cell){CELL_TEXT,
                      xml_attribute_is(attributes, "boolean-value", "true") ? "TRUE" : "FALSE"};
    return (Cell){CELL_TEXT};
}

static void open_cell(SheetReader *reader, const char **attributes)
{
    reader->in_cell = true;
    reader->run.repeats = xml_count(attributes, "number-columns-repeated", 1);
    reader->run.cell = value_of(attributes, reader->value);
    g_string_truncate(reader->shown, 0);
    /* LibreOffice gives an empty result no type either, but it does give it a paragraph. */
    const char *formula = strchr(xml_attribute(attributes, "formula"), '=');
    if (formula && !*xml_attribute(attributes, "value-type"))
        reader->run.cell = (Cell){CELL_LOST, g_string_assign(reader->value, formula)->str};
}

static bool is_padded(const char *shown, const char *number)
{
    return *shown == '0' && g_str_equal(shown + strspn(shown, "0"), number);
}

static void close_cell(SheetReader *reader)
{
    CellRun run = reader->run;
    if (reader->shown->len > LIMIT_CELL_BYTES) /* it was cut short, and trimming would hide that */
        book_builder_keep(reader->builder, reader->shown->str);
    const char *shown = g_strstrip(reader->shown->str);
    if (!run.cell.text || (run.cell.type == CELL_NUMBER && is_padded(shown, run.cell.text)))
        run.cell.text = shown;
    if (run.cell.type == CELL_LOST && !*run.cell.text)
        run.cell.text = "#VALUE!";
    if (*run.cell.text && run.repeats && reader->runs->len <= LIMIT_COLUMNS) {
        run.cell.text = book_builder_keep(reader->builder, run.cell.text);
        g_array_append_val(reader->runs, run);
    }
    reader->run.column = MIN(run.column + run.repeats, LIMIT_COLUMNS);
    reader->in_cell = false;
}

static void close_row(SheetReader *reader)
{
    int repeats = reader->runs->len ? reader->row_repeats : 0;
    for (int i = 1; i <= repeats && !book_builder_full(reader->builder); i++) {
        book_builder_row(reader->builder, reader->row + i, NULL);
        for (guint j = 0; j < reader->runs->len; j++) {
            const CellRun *run = &g_array_index(reader->runs, CellRun, j);
            for (int k = 0; k < run->repeats && !book_builder_full(reader->builder); k++)
                book_builder_cell(reader->builder, run->column + k, run->cell);
        }
    }
    reader->row = MIN(reader->row + reader->row_repeats, XML_MAX_COUNT);
    reader->run.column = 0;
    g_array_set_size(reader->runs, 0);
}

static XmlStep open_in_cell(SheetReader *reader, const char *name)
{
    if (reader->in_paragraph) {
        put_white_space(reader->shown, name);
        return xml_name_in(name, ASIDES " frame") ? XML_SKIP : XML_ENTER;
    }
    if (!xml_name_in(name, "p h"))
        return XML_SKIP;
    cell_text_append(reader->shown, "\n", 1);
    if (reader->run.cell.type == CELL_LOST)
        reader->run.cell = (Cell){reader->run.cell.text ? CELL_TEXT : CELL_LOST};
    reader->in_paragraph = true;
    return XML_ENTER;
}

static XmlStep open_in_sheets(void *data, const char *name, const char **attributes)
{
    SheetReader *reader = data;
    if (book_builder_full(reader->builder))
        return XML_STOP;
    if (reader->in_cell)
        return open_in_cell(reader, name);

    if (g_str_equal(name, "table-cell")) {
        open_cell(reader, attributes);
    } else if (g_str_equal(name, "covered-table-cell")) { /* under a merged one, and unseen */
        int repeats = xml_count(attributes, "number-columns-repeated", 1);
        reader->run.column = MIN(reader->run.column + repeats, LIMIT_COLUMNS);
        return XML_SKIP;
    } else if (g_str_equal(name, "table-row")) {
        reader->row_repeats = MAX(xml_count(attributes, "number-rows-repeated", 1), 1);
    } else if (g_str_equal(name, "table")) {
        const char *style = xml_attribute(attributes, "style-name");
        book_builder_sheet(reader->builder, xml_attribute(attributes, "name"),
                           g_hash_table_contains(reader->hidden_styles, style));
        reader->row = 0;
    } else if (g_str_equal(name, "style") && xml_attribute_is(attributes, "family", "table")) {
        reader->style = book_builder_keep(reader->builder, xml_attribute(attributes, "name"));
    } else if (g_str_equal(name, "table-properties") && reader->style &&
               xml_attribute_is(attributes, "display", "false")) {
        g_hash_table_add(reader->hidden_styles, (char *)reader->style);
    }
    return xml_name_in(name, ASIDES " shapes dde-links") ? XML_SKIP : XML_ENTER;
}

static void close_in_sheets(void *data, const char *name)
{
    SheetReader *reader = data;
    if (reader->in_paragraph)
        reader->in_paragraph = !xml_name_in(name, "p h");
    else if (g_str_equal(name, "table-cell"))
        close_cell(reader);
    else if (g_str_equal(name, "table-row"))
        close_row(reader);
}

static void text_in_sheets(void *data, const char *text, size_t length)
{
    SheetReader *reader = data;
    if (reader->in_paragraph)
        cell_text_append(reader->shown, text, length);
}

bool ods_read(const Package *package, BookBuilder *builder, GError **error)
{
    static const XmlHandler handler = {open_in_sheets, close_in_sheets, text_in_sheets};
    g_autoptr(GHashTable) hidden_styles = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(CellRun));
    g_autoptr(GString) shown = g_string_new(NULL);
    g_autoptr(GString) value = g_string_new(NULL);
    SheetReader reader = {builder, hidden_styles, .runs = runs, .shown = shown, .value = value};
    return read_content(package, &handler, &reader, error);
}

static XmlStep open_in_text(void *data, const char *name, const char **attributes G_GNUC_UNUSED)
{
    TextReader *reader = data;
    if (book_builder_full(reader->builder))
        return XML_STOP;
    if (xml_name_in(name, "p h")) {
        flow_open_paragraph(reader->flow);
        reader->paragraph_depth++;
    } else if (g_str_equal(name, "table-row")) {
        flow_open_row(reader->flow);
    } else if (g_str_equal(name, "list")) {
        book_builder_warn(reader->builder, "input.odt-lists");
    } else if (xml_name_in(name, "image object object-ole")) {
        book_builder_warn(reader->builder, "input.pictures");
        return XML_SKIP;
    } else if (reader->paragraph_depth) {
        put_white_space(flow_text(reader->flow), name);
    }
    return xml_name_in(name, ASIDES " automatic-styles") ? XML_SKIP : XML_ENTER;
}

static void close_in_text(void *data, const char *name)
{
    TextReader *reader = data;
    if (xml_name_in(name, "p h")) {
        flow_close_paragraph(reader->flow);
        reader->paragraph_depth--;
    } else if (xml_name_in(name, "table-cell covered-table-cell")) {
        flow_close_cell(reader->flow, 1);
    } else if (g_str_equal(name, "table-row")) {
        flow_close_row(reader->flow);
    }
}

static void text_in_text(void *data, const char *text, size_t length)
{
    TextReader *reader = data;
    if (reader->paragraph_depth)
        cell_text_append(flow_text(reader->flow), text, length);
}

bool odt_read(const Package *package, BookBuilder *builder, GError **error)
{
    static const XmlHandler handler = {open_in_text, close_in_text, text_in_text};
    margins_read(package, "styles.xml", builder);
    g_autoptr(Flow) flow = flow_new(builder);
    return read_content(package, &handler, &(TextReader){builder, flow}, error);
}
