/* Small things that settings and flags are made of. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The words of a list, which spaces, commas, semicolons or brackets separate. */
char **parse_list(const char *text);

/* Digits with a decimal point or comma, and nothing else that strtod() would take. */
bool parse_real(const char *text, double *real);

/* Fails with the wording entry `key`, which is given the unknown {{name}}, the {{nearest}} of the
 * `known` ones if any is near, and all that are {{known}}. */
bool parse_fail_unknown(const char *key, const char *name, const char *const *known,
                        GError **error);
