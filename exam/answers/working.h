/* Numeric answers that come with their working. */
#pragma once

#include "exam/answers/question.h"

/* Reads a folded text as the question's type does, and also "48/64 = 0,75 = 75%", "75% (48/64)"
 * and "7.5e1". The type must have follows(). */
bool working_parse(const Question *question, const char *folded, Value *value, Message **why);
