/* Texts read as works, and then against a small real paper. */
#pragma once

#include "grader/intake/submission.h"

/* The Submissions in a file with this text. */
GPtrArray *sample_work_read(const char *text, GPtrArray *warnings);

/* A line for each of them: "name|1.1|1.2|2.1", with "?" for an answer that goes to review. The
 * paper asks for the occupancy (75%), the number of blocks (4) and the degree of a bank conflict
 * (8). */
char *sample_work_summary(const char *text);
