/* Any bytes as text that HTML and XML take. Invalid UTF-8 becomes U+FFFD, and what XML forbids is
 * dropped: U+FFFE, U+FFFF and the control characters other than tab, newline and return. */
#pragma once

#include <glib.h>

/* Appends the text with & < > " ' escaped: safe between tags and in a quoted attribute. */
void escape_append(GString *out, const char *text);

/* The same for `length` bytes of it. */
void escape_append_len(GString *out, const char *text, size_t length);

/* Appends the text cleaned but not escaped, for a library that does its own escaping. */
void escape_append_clean(GString *out, const char *text);
