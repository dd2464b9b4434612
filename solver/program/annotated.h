/* A program's source as HTML, with each line's faults and costs beside it. */
#pragma once

#include "solver/program/listing.h"
#include "solver/program/report.h"

/* Every file that is compiled or has something to show. A fault links to the id "fault-<n>",
 * counted from 1. */
void annotated_append(GString *out, const ProgramReport *report, Listing *listing,
                      const Wording *wording);

/* The id of a line's row; NULL when it is in none of the sources. */
char *annotated_line_id(const GPtrArray *sources, const char *file, guint line);
