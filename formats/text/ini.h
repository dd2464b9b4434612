/* An INI file that remembers its lines.
 *
 * Comments are whole lines that start with # or ; so a value may hold either. Double quotes around
 * a value that has no others are dropped, and a comment may follow those. Section names are lower
 * case, with single spaces.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *key, *value;
    int line;
} IniEntry;

typedef struct {
    char *name;
    int line;
    GArray *entries; /* of IniEntry */
} IniSection;

typedef struct {
    char *path;
    GPtrArray *sections;
} Ini;

/* `text` is UTF-8 with "\n" line ends. A section or a key that is given twice is an error. */
Ini *ini_parse(const char *path, const char *text, GError **error);
void ini_free(Ini *ini);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ini, ini_free)

/* NULL when there is none. Keys are compared without case, and _ is the same as -. */
const IniSection *ini_section(const Ini *ini, const char *name);
const IniEntry *ini_entry(const IniSection *section, const char *key);
bool ini_key_equal(const char *a, const char *b);

/* Puts the file and the line before an error that is set, and is false. */
bool ini_locate(const Ini *ini, int line, GError **error);
