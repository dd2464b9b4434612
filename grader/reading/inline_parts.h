/* Several of a task's answers on one line. Each function is given the marker that has just been
 * followed, and returns where the parts start, or NULL. */
#pragma once

#include "grader/reading/position.h"

/* «2. Банки: 1) 8; 2) 1» */
const char *inline_parts_numbered(const Position *position, const Marker *marker);

/* «№6 а) 279,3 б) 2,72» and «3.1 28 б) 62,5%». `passage` runs from the marker to the next one. */
const char *inline_parts_lettered(const Position *position, const Marker *marker,
                                  const char *passage);
