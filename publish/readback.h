/* Tells a student how their answers will be read and what is missing, and never what is right. */
#pragma once

#include "exam/papers/paper.h"
#include "grader/intake/submission.h"

typedef struct {
    guint read, blank, unreadable;
    guint strays; /* answers under a label that the paper does not have */
} Readback;

/* Appends a line for each question of `paper`, and then the counts. The paper's text tells what was
 * copied from it. Its keys, if it has them, are not looked at.
 *
 * With a NULL paper the questions are taken to be the submission's labels and the gaps between
 * them, and answers are shown as they were typed. */
Readback readback_add(Doc *parent, const Submission *submission, const Paper *paper,
                      const Wording *wording);
