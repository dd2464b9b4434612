/* What a document says about itself above its first task. */
#pragma once

#include "grader/intake/submission.h"

/* For a book that holds one work. Makes the title page its heading, without what is said there of
 * the lecturer, and notes a name under the text as its signature. */
void title_page_read(const Book *book, Submission *submission);

/* The name that the work gives as its author's, as far as can be told without the class list: after
 * «ФИО:», after «Выполнил», or alone at the top or at the end. A new string, or NULL. */
char *title_page_author(const Submission *submission);

/* The code of a paper that the work states, as a new string; or NULL. */
char *title_page_code(const Submission *submission);

/* The line that titles a text as a lab report, as a new string; NULL when it has none, or is titled
 * as a test too. `heading` may be NULL. */
char *title_page_lab_title(const char *heading);
