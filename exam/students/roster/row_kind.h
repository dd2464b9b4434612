/* Tells the students of a class list from its headings, totals and signatures. */
#pragma once

#include "exam/students/roster/line.h"

typedef enum {
    VERDICT_STUDENT,
    VERDICT_DOUBTFUL_STUDENT, /* is enrolled, with a warning */
    VERDICT_DOUBTFUL_OTHER,   /* is skipped, with a warning */
    VERDICT_OTHER,
} RosterVerdict;

/* A new array with one for each RosterLine of a sheet. */
RosterVerdict *roster_judge(const GArray *lines, bool has_header);
