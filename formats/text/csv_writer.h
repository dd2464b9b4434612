/* Writes CSV into a string. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    CSV_EXCEL_RU, /* a BOM, semicolons, decimal commas, CRLF */
    CSV_EXCEL_EN, /* a BOM, commas, decimal points, CRLF */
    CSV_PLAIN,    /* for programs such as Moodle: commas, decimal points, LF; text is not touched */
} CsvDialect;

typedef struct {
    GString *out;
    CsvDialect dialect;
    bool in_row;
} CsvWriter;

/* Starts a file in `out`, which the writer only borrows. */
CsvWriter csv_writer_start(GString *out, CsvDialect dialect);

/* NULL is an empty cell. For Excel, an apostrophe goes before text that starts with = + - or @,
 * so that it is not taken for a formula. */
void csv_writer_text(CsvWriter *writer, const char *text);

/* For ids, groups and labels. Excel reads 000127 as 127 and 1.1 as a date, quoted or not, so text
 * that has only digits and their punctuation goes to it as ="000127". Other text is as above. */
void csv_writer_code(CsvWriter *writer, const char *text);

/* With at most so many decimals. What is not finite is an empty cell. */
void csv_writer_number(CsvWriter *writer, double number, int decimals);

void csv_writer_end_row(CsvWriter *writer);
