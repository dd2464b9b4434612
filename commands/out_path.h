/* A path that the lecturer names for a command's own output. */
#pragma once

#include "exam/exam.h"

/* Refuses the exam's record, its settings and the files that its tasks are set from. For what is
 * `secret` from students, it also refuses any place in papers/, which is handed out whole. */
bool out_path_check(const Exam *exam, const char *out, bool secret, GError **error);
