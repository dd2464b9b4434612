/* Remedies as commands to paste into a shell, for the terminal, the JSON and the reports. */
#pragma once

#include "grader/review/remedy.h"

/* A line for each Remedy, such as «не учитывать: gpuexam ignore exam 12»; NULL when there are none.
 * `dir` is the exam's folder. */
Message *remedy_commands(const GPtrArray *remedies, const char *dir,
                         const StudentIndex *student_index);
