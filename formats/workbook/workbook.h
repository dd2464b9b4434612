/* XLSX going out: a thin layer over libxlsxwriter that closes its traps.
 *
 * Sheets are the library's own, so its functions for columns, protection, conditional formats and
 * charts apply to them. Text must go through this layer. Rows and columns count from 0.
 * The same calls give the same bytes. Each thread may write workbooks of its own at the same time.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <xlsxwriter.h>

#include "formats/workbook/workbook_style.h"

typedef struct Workbook Workbook;

typedef enum {
    WORKBOOK_SMALL,
    WORKBOOK_LONG, /* in constant memory: a sheet's rows must be written from the top down, and a
                      cell in a row that has been left is an error when the workbook is saved */
} WorkbookSize;

/* Nothing is under `path` until workbook_save has succeeded. */
Workbook *workbook_open(const char *path, const char *title, WorkbookSize size, GError **error);

/* Puts the file in place; after it the workbook can only be freed. A cell that could not be written
 * is reported here. */
bool workbook_save(Workbook *book, GError **error);

void workbook_free(Workbook *book);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workbook, workbook_free)

/* For charts, defined names and formats of one's own. */
lxw_workbook *workbook_library(Workbook *book);

/* Adds a sheet that prints on A4, one page wide. Its name is made valid and unique. */
lxw_worksheet *workbook_sheet(Workbook *book, const char *name);

/* What goes before a cell's address in a formula on another sheet: 'Имя листа'! */
char *workbook_sheet_prefix(const lxw_worksheet *sheet);

/* A new format of a style, for the caller to change. */
lxw_format *workbook_style_new(Workbook *book, WorkbookStyle style);

/* A cell, as the functions below take it: workbook_text(book, AT(sheet, 0, 2), name, STYLE_TEXT) */
typedef struct {
    lxw_worksheet *sheet;
    int row, column;
    lxw_format *format; /* when set, it is used in place of the style */
} WorkbookCell;

#define AT(sheet, row, column) ((WorkbookCell){sheet, row, column})

/* Any bytes, never as a formula; cut at the 32,767 characters of a cell. NULL is an empty cell. */
void workbook_text(Workbook *book, WorkbookCell cell, const char *text, WorkbookStyle style);

/* The same across `columns` cells of the row. */
void workbook_merged(Workbook *book, WorkbookCell cell, int columns, const char *text,
                     WorkbookStyle style);

/* What is not finite is an empty cell. */
void workbook_number(Workbook *book, WorkbookCell cell, double number, WorkbookStyle style);

/* A formula, in English with commas, and the value that viewers show until they compute it. */
void workbook_formula(Workbook *book, WorkbookCell cell, const char *formula, double value,
                      WorkbookStyle style);
void workbook_formula_text(Workbook *book, WorkbookCell cell, const char *formula,
                           const char *value, WorkbookStyle style);

/* Appends any text to a formula as a string in quotes. */
void workbook_append_quoted(GString *formula, const char *text);

/* Gives a cell a drop-down list of the NULL-terminated `options`; other text can still be typed.
 * The lists are kept on a hidden sheet, which the first call adds. */
void workbook_choices(Workbook *book, WorkbookCell cell, const char *const *options);

typedef struct {
    const char *title;
    double width; /* in characters */
} WorkbookColumn;

/* Writes a table's header from `cell` on and sets the columns' widths. The header is as tall as its
 * titles need, is repeated in print, and has filters over the `rows` below it. It stays in view,
 * and so do the first `frozen_columns`. */
void workbook_header(Workbook *book, WorkbookCell cell, const WorkbookColumn *columns, int count,
                     int rows, int frozen_columns);

/* The height in points of a row that shows all of a text wrapped at `width` characters.
 * Spreadsheets do not work it out for merged cells. */
double workbook_text_height(const char *text, double width);
