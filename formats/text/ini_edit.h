/* Changes the text of an INI file as a careful person would: every line that a change does not
 * concern stays as it is. The text is one that ini_parse() takes; else these fail as it does, under
 * the name `path`. */
#pragma once

#include "formats/text/ini.h"

typedef struct {
    char *path;
    GString *text;
} IniText;

void ini_text_clear(IniText *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(IniText, ini_text_clear)

/* A NULL value removes the key. A new key goes under the comment "# key = ..." if its section has
 * one, and a new section to the end. */
bool ini_set(IniText *file, const char *section, const char *key, const char *value,
             GError **error);

/* Makes these the section's only entries, on the lines of the old ones. `pairs` has a key and a
 * value by turns, and ends with NULL. */
bool ini_set_entries(IniText *file, const char *section, char *const *pairs, GError **error);

/* Adds an empty section after the section `after`, or at the end if there is no such. */
bool ini_add_section(IniText *file, const char *name, const char *after, GError **error);

/* A section takes with it the comment that stands right above it. One that is not there is passed
 * over. */
bool ini_remove_section(IniText *file, const char *name, GError **error);

/* Exchanges what two sections hold, comments included. Their names stay where they are. */
bool ini_swap_sections(IniText *file, const char *first, const char *second, GError **error);
