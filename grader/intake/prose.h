/* Lines of text, gathered into submissions. Another student's name or id opens another one. */
#pragma once

#include "grader/intake/signature.h"
#include "grader/intake/submission.h"

typedef struct Prose Prose;

/* Finished submissions go into `submissions`. */
Prose *prose_new(const Book *book, GPtrArray *submissions);
void prose_finish(Prose *prose); /* and frees it */

/* Says where the calls that follow are reading. */
void prose_move_to(Prose *prose, const Sheet *sheet, const Row *row);

void prose_add_line(Prose *prose, const char *line);
void prose_add_signature(Prose *prose, const Signature *signature);

/* The submission, for answers that stand in cells. */
Submission *prose_submission(Prose *prose);
