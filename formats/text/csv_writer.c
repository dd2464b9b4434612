#include "formats/text/csv_writer.h"

#include <math.h>

#include "base/escape.h"

CsvWriter csv_writer_start(GString *out, CsvDialect dialect)
{
    if (dialect != CSV_PLAIN)
        g_string_append(out, "\xef\xbb\xbf");
    return (CsvWriter){out, dialect};
}

static void add_cell(CsvWriter *writer, const char *text, bool quoted)
{
    if (writer->in_row)
        g_string_append_c(writer->out, writer->dialect == CSV_EXCEL_RU ? ';' : ',');
    writer->in_row = true;
    if (!quoted) {
        g_string_append(writer->out, text);
        return;
    }
    g_string_append_c(writer->out, '"');
    for (const char *at = text; *at; at++) {
        if (*at == '"')
            g_string_append_c(writer->out, '"');
        g_string_append_c(writer->out, *at);
    }
    g_string_append_c(writer->out, '"');
}

void csv_writer_text(CsvWriter *writer, const char *text)
{
    g_autoptr(GString) cell = g_string_new(NULL);
    escape_append_clean(cell, text ? text : "");
    char first = cell->str[strspn(cell->str, " \t\r\n")];
    if (writer->dialect != CSV_PLAIN && first && strchr("=+-@", first))
        g_string_prepend_c(cell, '\'');
    /* Every usual separator is quoted: which one a spreadsheet splits at depends on its locale. */
    add_cell(writer, cell->str, strpbrk(cell->str, "\",;\t\r\n"));
}

void csv_writer_code(CsvWriter *writer, const char *text)
{
    bool like_number = text && g_ascii_isdigit(*text) && !text[strspn(text, "0123456789.,/-:eE ")];
    if (writer->dialect == CSV_PLAIN || !like_number) {
        csv_writer_text(writer, text);
        return;
    }
    g_autofree char *constant = g_strdup_printf("=\"%s\"", text);
    add_cell(writer, constant, true);
}

void csv_writer_number(CsvWriter *writer, double number, int decimals)
{
    /* LC_NUMERIC is left as C, so the mark that is printed is a point. */
    g_autofree char *digits =
        isfinite(number) ? g_strdup_printf("%.*f", decimals, number) : g_strdup("");
    char *mark = strchr(digits, '.');
    if (mark) {
        char *last = digits + strlen(digits) - 1;
        while (*last == '0')
            *last-- = '\0';
        *mark = last == mark ? '\0' : writer->dialect == CSV_EXCEL_RU ? ',' : '.';
    }
    add_cell(writer, g_str_equal(digits, "-0") ? "0" : digits, false);
}

void csv_writer_end_row(CsvWriter *writer)
{
    g_string_append(writer->out, writer->dialect == CSV_PLAIN ? "\n" : "\r\n");
    writer->in_row = false;
}
