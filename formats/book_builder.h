/* How every reader makes a Book: it cleans the text, leaves out what is empty and keeps the limits.
 *
 * Past a limit the builder ignores what it is given, and book_builder_finish() tells why. */
#pragma once

#include "formats/table.h"
#include "formats/text_style.h"

typedef struct BookBuilder BookBuilder;

BookBuilder *book_builder_new(BookFormat format);
void book_builder_free(BookBuilder *builder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BookBuilder, book_builder_free)

/* Each of these ends the sheet or row before it. Texts are copied; `line` may be NULL. */
void book_builder_sheet(BookBuilder *builder, const char *name, bool hidden);
void book_builder_row(BookBuilder *builder, int number, const char *line);

/* These say more of the open sheet, before the rows that they concern. A picture takes the first
 * empty cell from its corner rightwards; one with no row (0) follows the last. */
void book_builder_hide_columns(BookBuilder *builder, int first, int count);
void book_builder_picture(BookBuilder *builder, int row, int column);

/* For something unread whose place is not known: a last row of PICTURE_MARK, and a warning. */
void book_builder_unplaced_picture(BookBuilder *builder);

/* These say more of the open row. */
void book_builder_hide_row(BookBuilder *builder);
void book_builder_page(BookBuilder *builder, int page);
void book_builder_field(BookBuilder *builder, const char *tag);

/* Columns count from 0 and may come in any order. What formats/text_style.h marks as struck out
 * is left out of a line, and goes from a cell's text to its `struck`. */
void book_builder_cell(BookBuilder *builder, int column, Cell cell);

/* Adds lines of a page's header or footer. Past a few kilobytes they are dropped. */
void book_builder_margin(BookBuilder *builder, const char *text);

void book_builder_encoding(BookBuilder *builder, const char *name);

/* Adds a warning that has no values, unless it is there already. */
void book_builder_warn(BookBuilder *builder, const char *key);

/* A copy of a text that a reader has to remember; such copies have the book's limit. */
const char *book_builder_keep(BookBuilder *builder, const char *text);

/* A limit has been passed, so the reader may as well stop. */
bool book_builder_full(const BookBuilder *builder);

Book *book_builder_finish(BookBuilder *builder, GError **error);
