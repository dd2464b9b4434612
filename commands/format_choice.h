/* Which formats an operation writes its documents in. */
#pragma once

#include "commands/outcome.h"
#include "exam/papers/render.h"

#define ALL_FORMATS (FORMAT_BIT(FORMAT_COUNT) - 1)

/* Those in `list`, such as "pdf,html", or `usual` when it is NULL. Without fonts the usual PDFs are
 * left out, with a warning. */
bool format_choice(const char *list, Formats allowed, Formats usual, Formats *formats,
                   Outcome *outcome, GError **error);
