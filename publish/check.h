/* What the grader will make of a student's file, found without the exam or its key. */
#pragma once

#include "exam/papers/paper.h"
#include "formats/files/input.h"

/* The questions that an XLSX answer form carries, as a paper with nothing else.
 * NULL when the bytes are not such a form. */
Paper *check_form_questions(GBytes *bytes);

typedef enum { CHECK_COMPLETE, CHECK_INCOMPLETE, CHECK_UNREADABLE } CheckOutcome;

/* Appends whose work the file says it is, how its answers read and what is missing.
 * `questions` serve a file that has none of its own; they and `encoding` may be NULL. */
CheckOutcome check_add_file(Doc *parent, const InputFile *file, const Paper *questions,
                            const char *encoding, const Wording *wording);
