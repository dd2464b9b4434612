/* A student's work as it was handed in, with the words that were read highlighted. */
#pragma once

#include "exam/exam.h"
#include "grader/identity/work.h"
#include "web/desk/view.h"

/* Puts a <section class="work"> that fills the height of its parent and scrolls by itself. It holds
 * no form. `place` and `words` are a Doubt's, and either may be NULL. */
void work_view_put(const View *view, Page *page, Exam *exam, const Work *work, const Message *place,
                   const char *words);
