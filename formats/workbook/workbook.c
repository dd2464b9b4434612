#include "formats/workbook/workbook.h"

#include <archive.h>
#include <errno.h>
#include <expat.h>
#include <math.h>

#include "base/error.h"
#include "base/escape.h"
#include "base/output.h"

enum {
    CELL_UNITS = 32767, /* Excel counts text in UTF-16 units */
    SHEET_NAME_UNITS = 31,
    PROPERTY_UNITS = 255,
    FORMULA_STRING_UNITS = 255,
    PAPER_A4 = 9,
    LINE_POINTS = 15,
    TALLEST_ROW_POINTS = 409,
    CREATED_SECONDS = 946684800, /* 1 January 2000 */
    READ_BYTES = 16384,
};

struct Workbook {
    Output *output;
    char *path;
    lxw_workbook *library;   /* NULL once saved */
    GHashTable *formats;     /* by style */
    GHashTable *sheet_names; /* case-folded */
    GString *text;           /* the last that was cleaned */
    lxw_worksheet *lists;
    int list_rows;
    lxw_error failure; /* the first */
};

/* Where the longest start of `text` that has at most so many UTF-16 units ends. */
static size_t bytes_within(const char *text, int units)
{
    const char *at = text;
    while (*at && (units -= (guchar)*at >= 0xf0 ? 2 : 1) >= 0)
        at = g_utf8_next_char(at);
    return at - text;
}

static bool starts_excel_escape(const char *text)
{
    return text[1] == 'x' && strspn(text + 2, "0123456789abcdefABCDEF") == 4 && text[6] == '_';
}

/* The result lasts until the next call. */
static char *clean(Workbook *book, const char *text, int units)
{
    GString *out = g_string_truncate(book->text, 0);
    escape_append_clean(out, text ? text : "");
    g_string_truncate(out, bytes_within(out->str, units));
    if (strchr(out->str, '\r')) {
        g_string_replace(out, "\r\n", "\n", 0);
        g_strdelimit(out->str, "\r", '\n');
    }
    /* Excel would read _x0041_ as "A". */
    for (size_t i = 0; i < out->len; i++)
        if (out->str[i] == '_' && starts_excel_escape(out->str + i)) {
            g_string_insert(out, (gssize)i + 1, "x005F_");
            i += strlen("x005F_");
        }
    return g_string_truncate(out, bytes_within(out->str, units))->str;
}

static void note(Workbook *book, lxw_error result)
{
    if (book->failure == LXW_NO_ERROR)
        book->failure = result;
}

Workbook *workbook_open(const char *path, const char *title, WorkbookSize size, GError **error)
{
    Output *output = output_begin(path, error);
    if (!output)
        return NULL;
    /* The library passes each part through a temporary file, which for a small workbook is most of
     * the work unless it is in memory. Where there is no such folder it takes the usual one. */
    lxw_workbook_options options = {
        .constant_memory = size == WORKBOOK_LONG,
        .tmpdir = size == WORKBOOK_SMALL ? "/dev/shm" : NULL,
    };
    Workbook *book = g_new(Workbook, 1);
    *book = (Workbook){
        .output = output,
        .path = g_strdup(path),
        .library = workbook_new_opt(output_temporary_path(output), &options),
        .formats = g_hash_table_new(NULL, NULL),
        .sheet_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .text = g_string_new(NULL),
    };
    g_assert(book->library);
    g_hash_table_add(book->sheet_names, g_strdup("history")); /* Excel keeps it for itself */
    lxw_doc_properties properties = {.title = clean(book, title, PROPERTY_UNITS),
                                     .created = CREATED_SECONDS};
    note(book, workbook_set_properties(book->library, &properties));
    return book;
}

static bool part_is_whole(struct archive *zip)
{
    XML_Parser parser = XML_ParserCreate(NULL);
    char block[READ_BYTES];
    la_ssize_t size;
    bool whole;
    do {
        size = archive_read_data(zip, block, sizeof block);
        whole = size >= 0 && XML_Parse(parser, block, (int)size, size == 0) == XML_STATUS_OK;
    } while (whole && size > 0);
    XML_ParserFree(parser);
    return whole;
}

/* When its temporary files do not fit, the library packs what there is and reports success. */
static bool file_is_whole(const char *path)
{
    struct archive *zip = archive_read_new();
    archive_read_support_format_zip_seekable(zip);
    int status = archive_read_open_filename(zip, path, READ_BYTES);
    for (struct archive_entry *entry; status == ARCHIVE_OK;) {
        status = archive_read_next_header(zip, &entry);
        if (status == ARCHIVE_OK && !part_is_whole(zip))
            status = ARCHIVE_FATAL;
    }
    archive_read_free(zip);
    return status == ARCHIVE_EOF;
}

bool workbook_save(Workbook *book, GError **error)
{
    if (book->failure != LXW_NO_ERROR)
        return FAIL(error, "system.cannot-write", ARG("file", book->path),
                    ARG("cause", lxw_strerror(book->failure)));
    errno = 0;
    if (workbook_close(g_steal_pointer(&book->library)) != LXW_NO_ERROR)
        return output_fail(book->output, errno ? errno : EIO, error);
    if (!file_is_whole(output_temporary_path(book->output)))
        return FAIL(error, "output.workbook-cut", ARG("file", book->path));
    return output_commit(book->output, error);
}

void workbook_free(Workbook *book)
{
    if (!book)
        return;
    if (book->library)
        lxw_workbook_free(book->library);
    output_free(book->output);
    g_free(book->path);
    g_hash_table_unref(book->formats);
    g_hash_table_unref(book->sheet_names);
    g_string_free(book->text, TRUE);
    g_free(book);
}

lxw_workbook *workbook_library(Workbook *book)
{
    return book->library;
}

/* The `copy`-th name, from 1, that a sheet which wants `wanted` may get. */
static char *sheet_name(Workbook *book, const char *wanted, int copy)
{
    g_autofree char *suffix = copy > 1 ? g_strdup_printf(" (%d)", copy) : g_strdup("");
    char *name = clean(book, wanted, SHEET_NAME_UNITS - (int)strlen(suffix));
    g_strdelimit(name, "[]:*?/\\", '_');
    g_strstrip(g_strdelimit(name, "\t\n", ' '));
    /* An apostrophe may not stand at either end, and needs care in every reference. */
    g_strdelimit(name, "'", '`');
    return g_strconcat(*name ? name : "_", suffix, NULL);
}

lxw_worksheet *workbook_sheet(Workbook *book, const char *name)
{
    g_autofree char *unique = NULL;
    for (int copy = 1; !unique; copy++) {
        unique = sheet_name(book, name, copy);
        if (!g_hash_table_add(book->sheet_names, g_utf8_casefold(unique, -1)))
            g_clear_pointer(&unique, g_free);
    }
    lxw_worksheet *sheet = workbook_add_worksheet(book->library, unique);
    g_assert(sheet);
    /* The library quotes a name only for some of the characters that need it. */
    free((void *)sheet->quoted_name);
    sheet->quoted_name = g_strdup_printf("'%s'", unique);

    worksheet_set_paper(sheet, PAPER_A4);
    worksheet_fit_to_pages(sheet, 1, 0);
    return sheet;
}

char *workbook_sheet_prefix(const lxw_worksheet *sheet)
{
    return g_strconcat(sheet->quoted_name, "!", NULL);
}

lxw_format *workbook_style_new(Workbook *book, WorkbookStyle style)
{
    lxw_format *format = workbook_add_format(book->library);
    workbook_style_apply(format, style);
    return format;
}

static lxw_format *workbook_style(Workbook *book, WorkbookStyle style)
{
    lxw_format *format = g_hash_table_lookup(book->formats, GUINT_TO_POINTER(style));
    if (!format) {
        format = workbook_style_new(book, style);
        g_hash_table_insert(book->formats, GUINT_TO_POINTER(style), format);
    }
    return format;
}

static lxw_format *format_of(Workbook *book, WorkbookCell cell, WorkbookStyle style)
{
    /* The library's column is a short, and would wrap round. */
    if (cell.column >= LXW_COL_MAX)
        note(book, LXW_ERROR_WORKSHEET_INDEX_OUT_OF_RANGE);
    return cell.format ? cell.format : workbook_style(book, style);
}

void workbook_text(Workbook *book, WorkbookCell cell, const char *text, WorkbookStyle style)
{
    note(book, worksheet_write_string(cell.sheet, cell.row, cell.column,
                                      clean(book, text, CELL_UNITS), format_of(book, cell, style)));
}

void workbook_merged(Workbook *book, WorkbookCell cell, int columns, const char *text,
                     WorkbookStyle style)
{
    if (columns > 1)
        note(book, worksheet_merge_range(cell.sheet, cell.row, cell.column, cell.row,
                                         cell.column + columns - 1, clean(book, text, CELL_UNITS),
                                         format_of(book, cell, style)));
    else
        workbook_text(book, cell, text, style);
}

void workbook_number(Workbook *book, WorkbookCell cell, double number, WorkbookStyle style)
{
    if (isfinite(number))
        note(book, worksheet_write_number(cell.sheet, cell.row, cell.column, number,
                                          format_of(book, cell, style)));
    else
        workbook_text(book, cell, NULL, style);
}

void workbook_formula(Workbook *book, WorkbookCell cell, const char *formula, double value,
                      WorkbookStyle style)
{
    if (isfinite(value))
        note(book, worksheet_write_formula_num(cell.sheet, cell.row, cell.column, formula,
                                               format_of(book, cell, style), value));
    else
        workbook_formula_text(book, cell, formula, "", style);
}

void workbook_formula_text(Workbook *book, WorkbookCell cell, const char *formula,
                           const char *value, WorkbookStyle style)
{
    note(book,
         worksheet_write_formula_str(cell.sheet, cell.row, cell.column, formula,
                                     format_of(book, cell, style), clean(book, value, CELL_UNITS)));
}

void workbook_append_quoted(GString *formula, const char *text)
{
    g_autoptr(GString) string = g_string_new(NULL);
    escape_append_clean(string, text);
    g_string_truncate(string, bytes_within(string->str, FORMULA_STRING_UNITS));
    g_string_replace(string, "\"", "\"\"", 0);
    g_string_append_printf(formula, "\"%s\"", string->str);
}

void workbook_choices(Workbook *book, WorkbookCell cell, const char *const *options)
{
    if (!*options)
        return;
    /* A list written into the rule itself aborts the library when it is over 255 bytes. */
    if (!book->lists) {
        book->lists = workbook_sheet(book, "lists");
        worksheet_hide(book->lists);
    }
    int first = book->list_rows;
    for (const char *const *option = options; *option; option++)
        workbook_text(book, AT(book->lists, book->list_rows++, 0), *option, STYLE_PLAIN);

    g_autofree char *range =
        g_strdup_printf("=%s!$A$%d:$A$%d", book->lists->quoted_name, first + 1, book->list_rows);
    lxw_data_validation rule = {.validate = LXW_VALIDATION_TYPE_LIST_FORMULA,
                                .value_formula = range,
                                .show_error = LXW_VALIDATION_OFF};
    note(book, worksheet_data_validation_cell(cell.sheet, cell.row, cell.column, &rule));
}

void workbook_header(Workbook *book, WorkbookCell cell, const WorkbookColumn *columns, int count,
                     int rows, int frozen_columns)
{
    g_assert(count > 0);
    double height = 0;
    for (int i = 0; i < count; i++) {
        int column = cell.column + i;
        note(book, worksheet_set_column(cell.sheet, column, column, columns[i].width, NULL));
        height = fmax(height, workbook_text_height(columns[i].title, columns[i].width - 1));
    }
    /* The filters' buttons get room below the titles. */
    note(book, worksheet_set_row(cell.sheet, cell.row, height + LINE_POINTS, NULL));
    for (WorkbookCell at = cell; at.column < cell.column + count; at.column++)
        workbook_text(book, at, columns[at.column - cell.column].title, STYLE_HEADER);

    note(book, worksheet_autofilter(cell.sheet, cell.row, cell.column, cell.row + rows,
                                    cell.column + count - 1));
    note(book, worksheet_repeat_rows(cell.sheet, cell.row, cell.row));
    worksheet_freeze_panes(cell.sheet, cell.row + 1, frozen_columns);
}

double workbook_text_height(const char *text, double width)
{
    /* A column's width is counted in digits, and Cyrillic letters are a little wider. */
    const int room = MAX(1, (int)(width / 1.1));
    int lines = 1, used = 0;
    for (const char *at = text ? text : ""; *at;) {
        size_t bytes = strcspn(at, " \n");
        int letters = 0;
        for (size_t i = 0; i < bytes; i++)
            letters += (at[i] & 0xc0) != 0x80;
        if (used > 0 && used + letters > room) {
            lines++;
            used = 0;
        }
        for (used += letters; used > room; used -= room)
            lines++;
        at += bytes;
        lines += *at == '\n';
        used = *at == '\n' ? 0 : used + 1;
        at += *at != '\0';
    }
    return MIN(lines * LINE_POINTS + 3, TALLEST_ROW_POINTS);
}
