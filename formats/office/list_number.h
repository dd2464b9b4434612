/* The number of a list's item in digits, letters or Roman numerals. */
#pragma once

#include <glib.h>

/* `format` is as Word names it: "decimal", "lowerRoman", "russianUpper", "none". */
void list_number_append(GString *out, int number, const char *format);

/* The format of a list that starts so, as ODT and HTML name it: "1", "a", "I". */
const char *list_number_format(const char *first);
