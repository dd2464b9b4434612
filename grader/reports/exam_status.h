/* Where an exam stands, and what to do next. */
#pragma once

#include "exam/exam.h"

/* Messages, one to a line. It only reads the record. */
GPtrArray *standing_lines(Exam *exam, const Wording *wording, GError **error);
