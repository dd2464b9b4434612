/* What every command that marks the class prints. */
#pragma once

#include "grader/grading.h"
#include "grader/review/concern.h"

/* Whose marks have changed, and why. `print` is cli_say() or cli_tell(). */
void graded_report(const Grading *grading, void (*print)(const char *key, const Arg *args));
