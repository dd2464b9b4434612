/* A file that is named after one task, as «задание2.docx» is, need not say so again inside. */
#pragma once

#include "grader/reading/conclusion.h"

/* The number of the one task that a file's name gives; 0 when it gives none, or several. */
int named_task_number(const char *path);

/* As conclusion_new(), for a text without fields. `number` is what its file's name gives. */
Conclusion *named_task_conclude(const Submission *submission, const Paper *paper, int number);
