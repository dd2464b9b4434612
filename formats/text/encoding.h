/* Text in the encodings that Russian computers use, as UTF-8. */
#pragma once

#include <glib.h>

/* New UTF-8 text with "\n" line ends and no BOM. `encoding` is an iconv name, or NULL to guess
 * among UTF-8, Windows-1251, KOI8-R and CP866; a BOM overrules both. Damaged text and
 * what is not text at all are errors. */
char *encoding_decode(const char *bytes, size_t size, const char *encoding, GError **error);

/* The same, and sets `encoding` to the one that was used. */
char *encoding_decode_noting(const char *bytes, size_t size, const char **encoding, GError **error);

/* A file's name as new UTF-8 in NFC. One that is not UTF-8 is taken for CP866, as Windows writes
 * into archives, unless another encoding is recognised. */
char *encoding_decode_name(const char *name);
