/* Books as text that a test can compare. */
#pragma once

#include "formats/files/input.h"

/* A line for each row: its number, a colon, and its cells with "|" between. A cell that is not text
 * starts with <n>umber, <p>ercent, <d>ate or <l>ost; what is struck out follows it as "~text~". A
 * field's "{tag}" follows the row's number. A sheet with a name starts with "[name]". What is
 * hidden is in round brackets. Each warning is a last line "! key". */
char *test_book_text(const Book *book);

/* The same for what input_read() makes of a file; "error: ..." in English if it refuses. */
char *test_read_bytes(GBytes *bytes);
char *test_read_file(const char *path);

/* A ZIP archive of names and their texts, in turn: TEST_ZIP("a.txt", "text"). */
#define TEST_ZIP(...) test_zip((const char *const[]){__VA_ARGS__, NULL})
GBytes *test_zip(const char *const *names_and_texts);

/* A new text of `count` times `middle` between the other two. */
char *test_repeat(const char *before, const char *middle, int count, const char *after);
